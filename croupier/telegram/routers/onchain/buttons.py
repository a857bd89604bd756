"""The buttons on an on-chain round's card."""

import re

from croupier.ledger.balances import balance_of
from croupier.ledger.postings import InsufficientFunds
from croupier.messaging.outbox import send
from croupier.payments.custody import coin_of
from croupier.play.onchain.rounds import read_round
from croupier.players.policies import Act
from croupier.refusal import Refusal
from croupier.telegram.context import Request, Toast, Visit
from croupier.telegram.routers.onchain.moves import (
    WORD,
    Wish,
    act,
    chain_needed,
    joining_time,
    shown_here,
    venue_for,
)
from croupier.telegram.routers.wallet.deposits import give_addresses
from croupier.telegram.views.rendering import message_link

# A deep link holds 64 characters.
LARGEST_IN_A_LINK = 16**20 - 1
NEWEST_CARD = """
SELECT chat_id, message_id FROM outbox
WHERE game_id = $1 AND group_id = $2 AND message_id IS NOT NULL ORDER BY id DESC LIMIT 1
"""


async def _pressed(visit: Visit, round_id: str, *, joins: bool) -> Toast:
    followed, group = await shown_here(visit, round_id), visit.require_group()
    if followed.state is None:
        raise Refusal("not_started")
    wish = Wish(
        action="join" if joins else "trigger",
        kind=followed.deployment.kind,
        chain=followed.chain,
        fee=followed.state.fee if joins else 0,
        round_id=round_id,
    )
    # As a command, so that a question asked on the way can lead back to it.
    visit.request = request = Request(
        command=wish.kind,
        words=[WORD],
        group_id=group.id,
        topic=visit.route.topic,
        agreed={WORD: wish.model_dump(mode="json")},
    )
    try:
        with chain_needed():
            return await act(visit, request, wish)
    except InsufficientFunds as short:
        if not joins or short.needed > LARGEST_IN_A_LINK:
            raise
        return Toast(link=f"gas_{round_id}_{group.id}_{short.needed:x}")


async def join_button(visit: Visit, round_id: str) -> Toast:
    return await _pressed(visit, round_id, joins=True)


async def trigger_button(visit: Visit, round_id: str) -> Toast:
    return await _pressed(visit, round_id, joins=False)


async def funds_link(visit: Visit, argument: str) -> None:
    """Where a Join leads without the fee and the gas. The link only says what to show."""
    if not (parts := re.fullmatch(r"([\w-]+)_([0-9]{1,15})_([0-9a-f]{1,20})", argument)):
        raise Refusal("button_unknown")
    followed = await read_round(visit.database, parts[1])
    chain = venue_for(visit, followed.chain).chain
    coin = coin_of(chain)
    missing = (
        int(parts[3], 16) - (await balance_of(visit.database, visit.player.id, coin)).available
    )
    card = await visit.database.row(NEWEST_CARD, followed.id, int(parts[2]))
    await give_addresses(
        visit,
        [chain],
        short={"missing": coin.show(missing), "game": followed.id} if missing > 0 else None,
        back=message_link(*card) if card else None,
    )


async def wallet_button(visit: Visit, round_id: str) -> Toast:
    """The link is no secret, so it is given wherever a question about the terms is answered."""
    visit.request = Request(command="", pressed=f"chainwallet:{round_id}")
    followed = await read_round(visit.database, round_id)
    venue, state = venue_for(visit, followed.chain), followed.state
    with chain_needed():
        if state is None or not state.is_open(await joining_time(venue)):
            raise Refusal("lobby_closed")
    async with visit.transaction() as tx:
        await visit.admit(tx, Act.STAKE, coin_of(venue.chain), amount=state.fee)
        await send(tx, visit.personal("onchain.wallet", round=round_id))
    return Toast(visit.words.plain("onchain.wallet_sent"))
