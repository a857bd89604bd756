"""/deposit, and the way to it for a player who cannot afford to join a game."""

import io

import segno
from markupsafe import Markup

from croupier.chains.interface import Chain
from croupier.db.database import Sql
from croupier.ledger.assets import enabled_assets
from croupier.ledger.balances import balance_of
from croupier.messaging.outbox import send
from croupier.messaging.translator import lines
from croupier.money.amounts import find_asset, unknown_asset
from croupier.money.assets import Asset
from croupier.payments.deposits.addresses import deposit_address
from croupier.payments.deposits.credits import pending_deposits
from croupier.play.tables.store import Table, find_table
from croupier.players.people import group_by_id
from croupier.players.policies import Act
from croupier.refusal import BadInput, Refusal
from croupier.telegram.context import Request, Visit
from croupier.telegram.routers.arguments import refuse_extra
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.views.rendering import Button, Draft, File, Page, message_link

CARD = """
SELECT message_id FROM outbox
WHERE game_id = $1 AND chat_id = $2 AND role IN ('card', 'result') AND message_id IS NOT NULL
ORDER BY id DESC LIMIT 1
"""


def chain_of(visit: Visit, asset: Asset) -> Chain:
    if asset.chain is None:
        raise BadInput("play_money", ticker=asset.ticker)
    if asset.chain not in visit.services.chains:
        raise Refusal("chain_off", ticker=asset.ticker)
    return visit.services.chains[asset.chain]


async def deposit_command(visit: Visit, request: Request) -> None:
    """With no asset, it gives an address on each chain."""
    chains = visit.services.chains
    if not chains:
        raise Refusal("no_chains")
    # An amount is harmless: the address takes any.
    words = [word for word in request.words if word.strip("0123456789.,")]
    refuse_extra(words[1:])
    if not words:
        return await give_addresses(visit, list(chains.values()))
    assets = await enabled_assets(visit.database)
    if asset := find_asset(words[0], assets) or find_asset(words[0].lstrip("0123456789.,"), assets):
        return await give_addresses(visit, [chain_of(visit, asset)])
    raise unknown_asset(words[0], (asset.ticker for asset in assets if asset.chain in chains))


async def funds_link(visit: Visit, game_id: str) -> None:
    """Where a Join without the stake leads."""
    table = await find_table(visit.database, game_id)
    asset, stake = table.game.terms.asset, table.game.terms.stake
    missing = stake - (await balance_of(visit.database, visit.player.id, asset)).available
    await give_addresses(
        visit,
        [chain_of(visit, asset)],
        short={"missing": asset.show(missing), "game": table.game.id} if missing > 0 else None,
        back=await link_to_card(visit.database, table),
    )


async def link_to_card(sql: Sql, table: Table) -> str | None:
    group = await group_by_id(sql, table.group_id)
    card = await sql.value(CARD, table.game.id, group.telegram_id)
    return message_link(group.telegram_id, card) if card else None


async def give_addresses(visit: Visit, chains: list[Chain], **way_back: object) -> None:
    assets = await enabled_assets(visit.database)
    async with visit.transaction() as tx:
        await visit.admit(tx, Act.DEPOSIT)
        for chain in chains:
            letter = visit.secret(
                "deposit.address",
                whisper=False,
                address=await deposit_address(tx, chain, visit.player.id),
                chain=chain.title,
                tickers=", ".join(asset.ticker for asset in assets if asset.chain == chain.name),
                seconds=chain.finality_seconds,
                **way_back,
            )
            await send(tx, letter)


def _wait(draft: Draft) -> str:
    seconds = draft.facts["seconds"]
    return draft.words.duration(seconds if seconds < 120 else round(seconds / 60) * 60)


async def word_seen(draft: Draft) -> Page:
    return Page(draft.words("deposit.seen", wait=_wait(draft), **draft.facts))


async def word_address(draft: Draft) -> Page:
    words, facts = draft.words, draft.facts
    wait = _wait(draft)
    shortfall = [words("deposit.short", **facts["short"]), ""] if facts.get("short") else []
    text = lines(*shortfall, words("deposit.address", wait=wait, **facts), *await pending(draft))
    buttons = [[Button(words.plain("button.copy_address"), copy=facts["address"])]]
    if facts.get("back"):
        buttons.append([Button(words.plain("button.back_to_game"), url=facts["back"])])
    return Page(text, buttons, photo=qr_code(facts["address"]))


def qr_code(content: str) -> File:
    picture = io.BytesIO()
    segno.make_qr(content, error="m").save(picture, kind="png", scale=10)
    return File("address.png", picture.getvalue())


async def pending(draft: Draft) -> list[Markup]:
    """A line for each asset with a deposit that is not final yet."""
    return [
        draft.words("deposit.pending", amount=deposit.asset.show(deposit.amount))
        for deposit in await pending_deposits(draft.sql, draft.user_id)
    ]


async def word_credited(draft: Draft) -> Page:
    url = draft.facts["url"]
    buttons = [[Button(draft.words.plain("button.explorer"), url=url)]] if url else []
    key = "deposit.from_round" if draft.facts.get("round") else "deposit.credited"
    return Page(draft.words(key, **draft.facts), buttons)


FEATURE = Feature(
    commands=[Command("deposit", deposit_command, ephemeral=True, linkable=True)],
    links={"funds": funds_link},
    wordings={
        "deposit.address": word_address,
        "deposit.seen": word_seen,
        "deposit.credited": word_credited,
    },
)
