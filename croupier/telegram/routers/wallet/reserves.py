"""/reserves: what is owed and what is on chain, and a player's proof that they are counted."""

from aiogram import Router
from aiogram.filters import Command, CommandStart
from aiogram.types import CallbackQuery, Message, TelegramObject

from croupier.chains.interface import Chain
from croupier.messaging.outbox import OutboxMessage
from croupier.payments.networks import known_networks
from croupier.payments.treasury.reserve_trees import tree_tops, trees_holding
from croupier.refusal import Refusal
from croupier.telegram.callbacks import BalanceProofData, CheckBalanceData, MoreReservesData
from croupier.telegram.context import HandlerContext, Toast
from croupier.telegram.filters import DeepLink, Menu
from croupier.telegram.views.reserves.overview import Wallet
from croupier.telegram.views.reserves.proofs import PROOF

router = Router(name=__name__)


@router.message(Command("reserves"), flags={"menu": Menu(linkable=True)})
async def reserves_command(_: Message, ctx: HandlerContext) -> None:
    await _show(ctx, 0)


@router.callback_query(MoreReservesData.filter())
async def more_button(
    _: CallbackQuery, ctx: HandlerContext, callback_data: MoreReservesData
) -> None:
    await _show(ctx, callback_data.start)


async def _show(ctx: HandlerContext, start: int) -> None:
    """In public even for a press: a root shown to one player alone could be made for them."""
    if not (chains := ctx.services.chains):
        raise Refusal("no_chains")
    hot = {name: each.hot_address for name, each in (await known_networks(ctx.database)).items()}
    wallets = [
        _wallet(chain, role, addresses[name])
        for name, chain in chains.items()
        for role, addresses in (("hot", hot), ("cold", ctx.settings.cold_addresses))
        if name in addresses
    ]
    outgoing = ctx.public("reserves", start=start, wallets=wallets)
    outgoing.route.asker = None
    await ctx.reply(outgoing)


def _wallet(chain: Chain, role: str, address: str) -> Wallet:
    """The settings give only a transaction's page. Explorers have an address's beside it."""
    as_txid, as_address = f"/tx/{address}", f"/address/{address}"
    page = chain.explorer_url(address)
    url = page.replace(as_txid, as_address) if as_txid in page else None
    return Wallet(chain=chain.name, title=chain.title, role=role, address=address, url=url)


@router.callback_query(CheckBalanceData.filter())
@router.message(CommandStart(deep_link=True), DeepLink("counted"))
async def send_proofs(_: TelegramObject, ctx: HandlerContext) -> Toast | None:
    if ctx.group:
        return Toast(link="counted")
    player = ctx.player.id
    if trees := await trees_holding(ctx.database, player):
        answer = "follow"
    else:
        answer = "nothing" if await tree_tops(ctx.database) else "no_trees"
    proofs = (_message(player, tree, as_json=False) for tree in trees)
    await ctx.reply(OutboxMessage(kind=f"{PROOF}.{answer}", user_id=player), *proofs)
    return None


@router.callback_query(BalanceProofData.filter())
async def send_file(_: CallbackQuery, ctx: HandlerContext, callback_data: BalanceProofData) -> None:
    await ctx.reply(_message(ctx.player.id, callback_data.tree, as_json=True))


def _message(player: int, tree: int, *, as_json: bool) -> OutboxMessage:
    """It names no group, so it cannot fall back on one."""
    return OutboxMessage(kind=PROOF, facts={"tree": tree, "as_json": as_json}, user_id=player)
