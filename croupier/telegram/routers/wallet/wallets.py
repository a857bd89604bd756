"""/wallet: a player's own address on each chain, and winnings that go there by themselves."""

from dataclasses import replace

from aiogram import Router
from aiogram.filters import Command
from aiogram.types import Message

from croupier.chains.interface import Chain
from croupier.messaging.outbox import OutboxMessage, send
from croupier.messaging.translator import lines
from croupier.money.amounts import find_asset, unknown_asset
from croupier.payments.custody import coin_of
from croupier.payments.deposits.addresses import chains_for
from croupier.payments.payouts import saved
from croupier.payments.payouts.withdrawals import check_destination
from croupier.payments.treasury.tokens import all_assets
from croupier.refusal import LONGEST_ECHO, BadInput, Refusal
from croupier.telegram.context import HandlerContext, Request, Toast
from croupier.telegram.filters import Menu
from croupier.telegram.routers.arguments import refuse_extra, units_of
from croupier.telegram.routers.questions import Ask, confirmation
from croupier.telegram.routers.wallet.deposits import chain_of
from croupier.telegram.routers.wallet.pasted import SHORTEST_ADDRESS, bare_address, check_network
from croupier.telegram.routers.wallet.withdrawals import amount_on
from croupier.telegram.views.rendering import RenderContext, RenderedMessage

AUTO, OFF = "auto", {"off", "stop"}
FORGET = {"forget", "remove", "delete", "clear"}
KEYWORDS = {AUTO, "above", *OFF, *FORGET}

router = Router(name=__name__)


@router.message(Command("wallet"), flags={"menu": Menu(ephemeral=True, linkable=True)})
async def wallet_command(_: Message, ctx: HandlerContext, request: Request) -> Toast | None:
    if not ctx.services.chains:
        raise Refusal("no_chains")
    said = {word.lower() for word in request.words}
    words = [bare_address(each) for each in request.words if each.lower() not in KEYWORDS]
    if said & OFF or (AUTO in said and said & FORGET):
        await _end_rules(ctx, words)
    elif AUTO in said:
        await _set_rule(ctx, request, words)
    elif said & FORGET:
        await _forget(ctx, words)
    elif words:
        await _save(ctx, request, words)
    else:
        await ctx.reply(_page(ctx))
    return Toast(ctx.tr.plain("toast.moved"))


def _page(ctx: HandlerContext) -> OutboxMessage:
    titles = {name: chain.title for name, chain in ctx.services.chains.items()}
    return ctx.secret("wallet.page", whisper=not ctx.is_press, titles=titles)


async def _one_chain(ctx: HandlerContext, names: list[str], possible: list[Chain]) -> Chain:
    """The chain that is named, by itself or by one of its assets, or else the only possible one."""
    refuse_extra(names[1:])
    if not names:
        if len(possible) != 1:
            raise BadInput("asset_unclear", tickers=", ".join(each.ticker for each in possible))
        return possible[0]
    chains = ctx.services.chains
    for chain in chains.values():
        if names[0].lower() in (chain.name, chain.title.lower()):
            return chain
    if asset := find_asset(names[0], await all_assets(ctx.database)):
        return chain_of(ctx, asset)
    raise unknown_asset(names[0], (chain.ticker for chain in chains.values()))


async def _save(ctx: HandlerContext, request: Request, words: list[str]) -> None:
    *names, typed = sorted(words, key=len)
    if len(typed) < SHORTEST_ADDRESS:
        raise BadInput("wallet_not_an_address", typed=typed)
    chain = await _one_chain(ctx, names, chains_for(ctx.services.chains, typed))
    check_network(ctx.settings, request.words, chain, chain.ticker)
    to = await check_destination(ctx.database, chain, ctx.player.id, coin_of(chain), typed)
    if to.player:
        raise BadInput("address_ours")
    if not request.confirmed:
        notes = f"\n{ctx.tr.plain('withdrawal.unused')}" if to.quote.unused else ""
        facts = {"address": to.address, "chain": chain.title, "notes": notes}
        raise Ask(ctx.secret("wallet.save", whisper=False, **facts), confirmation(ctx, request))
    async with ctx.transaction() as tx:
        await saved.save_wallet(tx, ctx.player.id, chain.name, to.address)
        await send(tx, _page(ctx))


async def _with_wallets(ctx: HandlerContext) -> tuple[dict[str, str], list[Chain]]:
    wallets = await saved.saved_wallets(ctx.database, ctx.player.id)
    if not (chains := [each for each in ctx.services.chains.values() if each.name in wallets]):
        raise BadInput("wallet_none")
    return wallets, chains


async def _forget(ctx: HandlerContext, words: list[str]) -> None:
    chain = await _one_chain(ctx, words, (await _with_wallets(ctx))[1])
    async with ctx.transaction() as tx:
        await saved.forget_wallet(tx, ctx.player.id, chain.name)
        await send(tx, _page(ctx))


async def _set_rule(ctx: HandlerContext, request: Request, words: list[str]) -> None:
    wallets, chains = await _with_wallets(ctx)
    typed = await amount_on(ctx, words, chains)
    refuse_extra(typed.rest)
    asset, chain = typed.asset, chain_of(ctx, typed.asset)
    # An ambiguous amount runs the command again, with the words that follow the amount.
    above = units_of(ctx, request, replace(typed, rest=[AUTO]))
    if chain.name not in wallets:
        raise BadInput("wallet_none_on", chain=chain.title)
    if not request.confirmed:
        facts = {"amount": asset.show(above), "address": wallets[chain.name]}
        raise Ask(ctx.secret("wallet.auto", whisper=False, **facts), confirmation(ctx, request))
    async with ctx.transaction() as tx:
        await saved.set_prize_rule(tx, ctx.player.id, asset, above)
        await send(tx, _page(ctx))


async def _end_rules(ctx: HandlerContext, words: list[str]) -> None:
    """Of the asset that is named, or all."""
    refuse_extra(words[1:])
    assets = [rule.asset for rule in await saved.prize_rules(ctx.database, ctx.player.id)]
    if words:
        if (named := find_asset(words[0], assets)) is None:
            raise BadInput("wallet_no_rule", typed=words[0][:LONGEST_ECHO])
        assets = [named]
    async with ctx.transaction() as tx:
        for asset in assets:
            await saved.set_prize_rule(tx, ctx.player.id, asset, None)
        await send(tx, _page(ctx))


async def render_page(ctx: RenderContext) -> RenderedMessage:
    tr, titles = ctx.tr, ctx.facts["titles"]
    wallets = [
        tr("wallet.line", chain=titles.get(chain, chain), address=address)
        for chain, address in (await saved.saved_wallets(ctx.sql, ctx.user_id)).items()
    ]
    rules = [
        tr("wallet.rule", amount=rule.asset.show(rule.above))
        for rule in await saved.prize_rules(ctx.sql, ctx.user_id)
    ]
    return RenderedMessage(tr("wallet.page", lines=lines(*wallets, *rules) or tr("wallet.empty")))


async def render_kept(ctx: RenderContext) -> RenderedMessage:
    facts = ctx.facts
    why = ctx.tr(f"refusal.{facts['reason']}", **facts["facts"])
    return RenderedMessage(ctx.tr("wallet.kept", game=facts["game"], why=why))
