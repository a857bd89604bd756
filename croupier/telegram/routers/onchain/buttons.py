"""The buttons on an on-chain round's card and result."""

import re
from typing import Any

from aiogram import Router
from aiogram.filters import CommandStart
from aiogram.types import CallbackQuery, Message

from croupier.games.onchain.survivor import SurvivorRound
from croupier.games.proofs.onchain import AnyRound
from croupier.ledger.balances import balance_of
from croupier.ledger.postings import InsufficientFunds
from croupier.messaging.game_messages import newest_card
from croupier.messaging.outbox import send
from croupier.payments.custody import coin_of
from croupier.play.onchain.rounds import Phase, live_rounds, read_round
from croupier.players.policies import Act
from croupier.refusal import Refusal
from croupier.telegram.callbacks import ChainJoinData, ChainTriggerData, ChainWalletData
from croupier.telegram.context import HandlerContext, Request, Toast
from croupier.telegram.filters import DeepLink
from croupier.telegram.routers.onchain.commands import open_round
from croupier.telegram.routers.onchain.moves import (
    WORD,
    OnchainRequest,
    act,
    chain_needed,
    contracts_for,
    joining_time,
    shown_here,
)
from croupier.telegram.routers.wallet.deposits import give_addresses
from croupier.telegram.views.rendering import message_link

# A deep link holds 64 characters.
LARGEST_IN_A_LINK = 16**20 - 1

router = Router(name=__name__)


async def _pressed(ctx: HandlerContext, round_id: str, *, joins: bool) -> Toast:
    tracked = await shown_here(ctx, round_id)
    if tracked.state is None:
        raise Refusal("not_started")
    wanted = OnchainRequest(
        action="join" if joins else "trigger",
        kind=tracked.deployment.kind,
        chain=tracked.chain,
        fee=tracked.state.fee if joins else 0,
        round_id=round_id,
    )
    # As a command, so that a question asked on the way can lead back to it.
    request = _as_command(ctx, wanted.kind, [WORD], {WORD: wanted.model_dump(mode="json")})
    try:
        with chain_needed():
            return await act(ctx, request, wanted)
    except InsufficientFunds as short:
        if not joins or short.needed > LARGEST_IN_A_LINK:
            raise
        return Toast(link=f"gas_{round_id}_{request.group_id}_{short.needed:x}")


def _as_command(
    ctx: HandlerContext, kind: str, words: list[str], agreed: dict[str, Any]
) -> Request:
    group_id = ctx.require_group().id
    ctx.request = Request(
        command=kind, words=words, group_id=group_id, topic=ctx.route.topic, agreed=agreed
    )
    return ctx.request


async def rematch_round(ctx: HandlerContext, round_id: str) -> Toast | None:
    """Quotes a seat in a like lobby of this group, or else the opening of one."""
    played = await read_round(ctx.database, round_id)
    if played.state is None or played.phase is not Phase.ENDED:
        raise Refusal("game_not_over")
    state, kind = played.state, played.deployment.kind
    for live in await live_rounds(ctx.database, ctx.require_group().id):
        if live.state and live.phase is Phase.LOBBY and _terms(live.state) == _terms(state):
            return await _pressed(ctx, live.id, joins=True)
    coin = coin_of(contracts_for(ctx, played.chain).chain)
    words = [coin.figure(state.fee), coin.ticker]
    if isinstance(state, SurvivorRound):
        words += [f"{state.wait}s"]
    else:
        words += [str(state.seats), str(state.losers)]
    return await open_round(ctx, _as_command(ctx, kind, [*words, WORD], {}), words)


def _terms(state: AnyRound) -> dict[str, Any]:
    return state.model_dump(include={"deployment", "fee", "seats", "losers"})


@router.callback_query(ChainJoinData.filter())
async def join_button(_: CallbackQuery, ctx: HandlerContext, callback_data: ChainJoinData) -> Toast:
    return await _pressed(ctx, callback_data.game_id, joins=True)


@router.callback_query(ChainTriggerData.filter())
async def trigger_button(
    _: CallbackQuery, ctx: HandlerContext, callback_data: ChainTriggerData
) -> Toast:
    return await _pressed(ctx, callback_data.game_id, joins=False)


@router.message(CommandStart(deep_link=True), DeepLink("gas"))
async def funds_link(_: Message, ctx: HandlerContext, argument: str) -> None:
    """Where a Join leads without the fee and the gas. The link only says what to show."""
    if not (parts := re.fullmatch(r"([\w-]+)_([0-9]{1,15})_([0-9a-f]{1,20})", argument)):
        raise Refusal("button_unknown")
    tracked = await read_round(ctx.database, parts[1])
    chain = contracts_for(ctx, tracked.chain).chain
    coin = coin_of(chain)
    missing = int(parts[3], 16) - (await balance_of(ctx.database, ctx.player.id, coin)).available
    card = await newest_card(ctx.database, tracked.id, int(parts[2]))
    await give_addresses(
        ctx,
        [chain],
        short={"missing": coin.show(missing), "game": tracked.id} if missing > 0 else None,
        back=message_link(*card) if card else None,
    )


@router.callback_query(ChainWalletData.filter())
async def wallet_button(
    _: CallbackQuery, ctx: HandlerContext, callback_data: ChainWalletData
) -> Toast:
    """The link is no secret, so it is given wherever a question about the terms is answered."""
    round_id = callback_data.game_id
    ctx.request = Request(command="", pressed=callback_data.pack())
    tracked = await read_round(ctx.database, round_id)
    contracts, state = contracts_for(ctx, tracked.chain), tracked.state
    with chain_needed():
        if state is None or not state.is_open(await joining_time(contracts)):
            raise Refusal("lobby_closed")
    async with ctx.transaction() as tx:
        await ctx.check_policies(tx, Act.STAKE, coin_of(contracts.chain), amount=state.fee)
        await send(tx, ctx.personal("onchain.wallet", round=round_id))
    return Toast(ctx.tr.plain("onchain.wallet_sent"))
