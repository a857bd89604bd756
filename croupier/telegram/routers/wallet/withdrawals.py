"""/withdraw: a quote, a confirmation, and what became of it."""

from aiogram import Router
from aiogram.filters import Command
from aiogram.types import InlineKeyboardButton, Message
from markupsafe import Markup

from croupier.chains.interface import Chain
from croupier.ledger.balances import balance_of
from croupier.messaging.outbox import send
from croupier.money.amounts import TypedAmount, split_amount
from croupier.money.assets import Asset
from croupier.payments.custody import coin_of
from croupier.payments.deposits.addresses import chains_for
from croupier.payments.payouts.saved import saved_wallets
from croupier.payments.payouts.store import payout_by_id
from croupier.payments.payouts.withdrawals import (
    Offer,
    carry_out,
    flat_fee_of,
    offer_withdrawal,
    read_address,
)
from croupier.payments.treasury.tokens import all_assets
from croupier.players.policies import Act
from croupier.refusal import BadInput, Refusal
from croupier.telegram.context import HandlerContext, Request, Toast
from croupier.telegram.filters import Menu
from croupier.telegram.routers.arguments import (
    default_asset,
    join_thousands,
    refuse_extra,
    units_of,
)
from croupier.telegram.routers.questions import Ask, confirmation
from croupier.telegram.routers.wallet.deposits import chain_of
from croupier.telegram.routers.wallet.pasted import SHORTEST_ADDRESS, bare_address, check_network
from croupier.telegram.views.rendering import RenderContext, RenderedMessage

router = Router(name=__name__)


@router.message(Command("withdraw"), flags={"menu": Menu(ephemeral=True, linkable=True)})
async def withdraw_command(_: Message, ctx: HandlerContext, request: Request) -> Toast | None:
    if request.agreed:
        return await _confirm(ctx, Offer.model_validate(request.agreed))
    typed = await _read(ctx, request.words)
    chain = chain_of(ctx, typed.asset)
    check_network(ctx.settings, request.words, chain, typed.asset.ticker)
    amount = None if typed.is_everything else units_of(ctx, request, typed)
    saved = (await saved_wallets(ctx.database, ctx.player.id)).get(chain.name)
    if not (address := typed.rest[-1] if typed.rest else saved):
        raise BadInput("address_missing")
    refuse_extra(typed.rest[:-1])
    await _check_early(ctx, typed.asset, address=read_address(chain, typed.asset, address))
    flat_fee = flat_fee_of(ctx.settings, typed.asset)
    try:
        funds = (await balance_of(ctx.database, ctx.player.id, typed.asset)).available
        if funds < (amount or 1):
            raise Refusal("withdrawal_short", balance=typed.asset.show(funds))
        offer = await offer_withdrawal(
            ctx.database, chain, ctx.player.id, typed.asset, amount, address, flat_fee
        )
    except Refusal as refusal:
        if ctx.is_press or isinstance(refusal, BadInput):
            raise
        # It names the balance, which the group must not read.
        await ctx.reply(ctx.secret(f"refusal.{refusal.reason}", whisper=True, **refusal.facts))
        return None
    if offer.recipient:
        await _check_early(ctx, offer.asset, recipient=offer.recipient)
    raise _ask(ctx, request, chain, offer)


async def _check_early(ctx: HandlerContext, asset: Asset, **details: object) -> None:
    """Nobody should be quoted only to be refused. The check that binds is the one on Confirm."""
    async with ctx.database.transaction() as tx:
        await ctx.check_policies(tx, Act.WITHDRAWAL, asset, **details)


async def _read(ctx: HandlerContext, typed: list[str]) -> TypedAmount:
    """Takes the address first or last, bare or as it comes out of a message or a wallet."""
    chains = ctx.services.chains
    if not chains:
        raise Refusal("no_chains")
    words = [bare_address(word) for word in typed if word.lower() != "to"]
    if words and len(words[0]) >= SHORTEST_ADDRESS > len(words[-1]):
        words = [*words[1:], words[0]]
    return await amount_on(ctx, words, chains_for(chains, words[-1] if words else ""))


async def amount_on(ctx: HandlerContext, words: list[str], possible: list[Chain]) -> TypedAmount:
    """With no asset named, it is the default one if that fits, or the one possible coin."""
    # One that is no longer offered can still be taken out.
    assets = await all_assets(ctx.database)
    default = default_asset(ctx, assets)
    fits = any(chain.name == default.chain for chain in possible)
    meant = [default] if fits else map(coin_of, possible)
    readings = [split_amount(join_thousands(words), assets, asset) for asset in meant]
    if any(reading.asset.id != readings[0].asset.id for reading in readings):
        raise BadInput("asset_unclear", tickers=", ".join(chain.ticker for chain in possible))
    return readings[0]


def _ask(ctx: HandlerContext, request: Request, chain: Chain, offer: Offer) -> Ask:
    tr, coin = ctx.tr, offer.fee_asset
    pays_rent = offer.rent and coin.address is None
    notes = [
        *([tr.plain("withdrawal.rent", rent=coin.show(offer.rent))] if pays_rent else []),
        *([tr.plain("withdrawal.unused")] if offer.unused_address else []),
    ]
    outgoing = ctx.secret(
        "withdrawal.quote_within" if offer.recipient else "withdrawal.quote",
        whisper=False,
        amount=offer.asset.show(offer.amount),
        address=offer.address,
        chain=chain.title,
        fee=coin.show(offer.fee),
        notes="".join(f"\n{note}" for note in notes),
    )
    return Ask(outgoing, confirmation(ctx, request, agreed=offer.model_dump(mode="json")))


async def _confirm(ctx: HandlerContext, offer: Offer) -> Toast:
    async with ctx.transaction() as tx:
        await ctx.check_policies(
            tx,
            Act.WITHDRAWAL,
            offer.asset,
            amount=offer.amount,
            address=offer.address,
            recipient=offer.recipient,
        )
        payout = await carry_out(tx, ctx.incoming.key, ctx.player.id, offer)
        kind = "withdrawal.accepted" if payout else "withdrawal.moved"
        facts = {"reference": payout and payout.id, "amount": offer.asset.show(offer.amount)}
        await send(tx, ctx.secret(kind, whisper=False, **facts))
    return Toast(ctx.tr.plain("toast.withdrawing" if payout else "toast.moved"))


async def render_with_link(ctx: RenderContext) -> RenderedMessage:
    link_button = InlineKeyboardButton(text=ctx.tr.plain("button.explorer"), url=ctx.facts["url"])
    return RenderedMessage(ctx.tr(ctx.outgoing.kind, **ctx.facts), [[link_button]])


async def describe_withdrawal(ctx: RenderContext, reference: str) -> Markup:
    """Its line in /history, with the status as it is now."""
    payout = await payout_by_id(ctx.sql, reference)
    status = ctx.tr(f"payout_state.{payout and payout.state}")
    return ctx.tr("history.withdrawal", ref=reference, status=status)
