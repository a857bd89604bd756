"""Each asset's last reading and tree, and each chain's wallets, on as many pages as they need."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from markupsafe import Markup
from pydantic import BaseModel

from croupier.games.proofs.reserves import Top
from croupier.messaging.translator import Translator, lines, live_time, plain
from croupier.money.assets import Asset
from croupier.payments.treasury.reserve_trees import tree_tops
from croupier.payments.treasury.solvency import Reserve, reserves
from croupier.telegram.callbacks import MoreReservesData, button
from croupier.telegram.views.rendering import RenderContext, RenderedMessage
from croupier.telegram.views.reserves.explanation import describe_tree
from croupier.telegram.views.reserves.proofs import check_button

# Telegram refuses a longer message, and shows further formatting and links as plain text.
LONGEST_MESSAGE, MOST_ENTITIES = 4096, 100


class Wallet(BaseModel):
    chain: str
    title: str
    role: str
    address: str
    url: str | None


async def render_reserves(ctx: RenderContext) -> RenderedMessage:
    tr = ctx.tr
    readings = {each.asset_id: each for each in await reserves(ctx.sql)}
    tops = {top.asset.id: top for top in await tree_tops(ctx.sql)}
    known: dict[str, Asset] = {id: top.asset for id, top in tops.items() if top.total}
    known |= {id: reading.asset for id, reading in readings.items()}
    assets = sorted(known.values(), key=lambda asset: (asset.chain, asset.id))
    if not assets:
        return RenderedMessage(tr("reserves.none_yet"))
    # A message that an earlier release queued has no facts.
    start = min(ctx.facts.get("start", 0), len(assets) - 1)
    wallets = [Wallet(**each) for each in ctx.facts.get("wallets", ())]
    entries = {
        asset: _describe(tr, asset, readings.get(asset.id), tops.get(asset.id))
        for asset in assets[start:]
    }

    def page_until(end: int) -> Markup:
        parts = Markup("\n\n").join(_by_chain(tr, assets[start:end], entries, wallets))
        return lines(tr("reserves.page", assets=parts), "", tr("reserves.limits"))

    end = start + 1
    while end < len(assets) and _fits(page_until(end + 1)):
        end += 1
    more = [[button(tr.plain("button.more_assets"), MoreReservesData(start=end))]]
    return RenderedMessage(page_until(end), [[check_button(tr)], *(more if assets[end:] else ())])


def _by_chain(
    tr: Translator, assets: Sequence[Asset], entries: Mapping[Asset, Markup], wallets: list[Wallet]
) -> Iterator[Markup]:
    for chain, on_it in groupby(assets, lambda asset: asset.chain):
        yield from (entries[asset] for asset in on_it)
        if own := [_wallet(tr, wallet) for wallet in wallets if wallet.chain == chain]:
            yield lines(*own)


def _describe(tr: Translator, asset: Asset, reading: Reserve | None, top: Top | None) -> Markup:
    return lines(
        _reading(tr, reading) if reading else tr("reserves.unread", ticker=asset.ticker),
        describe_tree(tr, top) if top else tr("reserves.no_tree"),
    )


def _reading(tr: Translator, reserve: Reserve) -> Markup:
    asset, trouble = reserve.asset, reserve.trouble
    totals = tr(
        "reserves.asset",
        mark="⚠️" if trouble else "✅",
        ticker=asset.ticker,
        when=live_time(reserve.checked_at.timestamp()),
        owed=asset.show(reserve.owed),
        held=asset.show(reserve.held),
    )
    return lines(
        totals,
        tr("reserves.unswept", amount=asset.show(reserve.unswept)) if reserve.unswept else None,
        tr(f"reserves.{trouble}", ticker=asset.ticker) if trouble else None,
    )


def _wallet(tr: Translator, wallet: Wallet) -> Markup:
    shown = Markup('<a href="{url}">{address}</a>' if wallet.url else "<code>{address}</code>")
    address = shown.format(url=wallet.url, address=wallet.address)
    return tr(f"reserves.{wallet.role}", chain=wallet.title, address=address)


def _fits(text: Markup) -> bool:
    length = len(plain(text).encode("utf-16-le")) // 2
    return length <= LONGEST_MESSAGE and text.count("</") <= MOST_ENTITIES
