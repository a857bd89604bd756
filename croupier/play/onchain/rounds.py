"""Finding the rounds that are followed, the groups that follow them, and their calls."""

from enum import StrEnum, auto
from typing import Any

from pydantic import BaseModel

from croupier.db.database import Sql, Tx
from croupier.games.moves import MessageRole
from croupier.games.onchain.round import Deployment, Event
from croupier.games.proofs.onchain import AnyRound
from croupier.messaging.outbox import OutboxMessage, Route, send
from croupier.payments.payouts.states import State
from croupier.play.tables.dealer import new_id, require_room
from croupier.refusal import LONGEST_ECHO, Refusal
from croupier.temporal.signals import PendingSignal, queue_signal

WORKFLOW = "OnChainRound"
ID_MARK = "-chain-"
CARD = "onchain.card"

# A Survivor round that we failed to open may be opened again, under the same number.
FOLLOW = """
INSERT INTO onchain_rounds (id, chain, address, number, deployment) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (chain, address, number) DO UPDATE
    SET finished = onchain_rounds.finished AND onchain_rounds.state IS NOT NULL
RETURNING *
"""
SEATS = """
SELECT address, players.id AS user_id, name FROM deposit_addresses JOIN players ON id = user_id
WHERE chain = $1 AND address = ANY($2)
"""
CALLS = """
SELECT step, user_id, group_id, state FROM onchain_calls JOIN payouts ON id = payout_id
WHERE round_id = $1 AND state NOT IN ('dropped', 'refunded')
"""


class Phase(StrEnum):
    OPENING = auto()
    LOBBY = auto()
    STALE = auto()  # A lobby whose chain is late or silent, so no joins are offered.
    CLOSED = auto()
    ENDED = auto()


class TrackedRound(BaseModel):
    id: str
    chain: str
    number: int
    deployment: Deployment
    phase: Phase
    events: list[Event]
    state: AnyRound | None
    settled: int | None
    head: int
    looked_at: float
    late_join: bool
    finished: bool

    @property
    def has_ended_for_good(self) -> bool:
        return self.phase is Phase.ENDED and self.events[-1].block <= (self.settled or 0)


class RoundSeat(BaseModel):
    """A player's deposit address, which is what the contract seats and pays."""

    address: str
    user_id: int
    name: str


class RoundCall(BaseModel):
    step: str
    user_id: int | None
    group_id: int | None
    state: State


def pending_signal(round_id: str) -> PendingSignal:
    return PendingSignal(WORKFLOW, round_id, round_id)


async def read_round(sql: Sql, round_id: str, *, lock: bool = False) -> TrackedRound:
    query = "SELECT * FROM onchain_rounds WHERE id = $1" + " FOR NO KEY UPDATE" * lock
    if found := await sql.first(TrackedRound, query, round_id):
        return found
    raise Refusal("game_unknown", typed=round_id[:LONGEST_ECHO])


async def unfinished_rounds(sql: Sql) -> list[PendingSignal]:
    rows = await sql.rows("SELECT id FROM onchain_rounds WHERE NOT finished")
    return [pending_signal(row["id"]) for row in rows]


async def live_rounds(sql: Sql, group_id: int | None) -> list[TrackedRound]:
    query = """SELECT * FROM onchain_rounds WHERE phase <> 'ended'
        AND id IN (SELECT round_id FROM onchain_cards WHERE group_id = $1) ORDER BY created_at"""
    return await sql.all(TrackedRound, query, group_id)


async def seats_in(sql: Sql, tracked: TrackedRound) -> dict[str, RoundSeat]:
    """The Telegram players, by address."""
    roster = tracked.state.roster if tracked.state else []
    return {seat.address: seat for seat in await sql.all(RoundSeat, SEATS, tracked.chain, roster)}


async def calls_in(sql: Sql, round_id: str) -> list[RoundCall]:
    """Those that have landed or still may."""
    return await sql.all(RoundCall, CALLS, round_id)


async def record_call(
    tx: Tx, payout_id: str, round_id: str, step: str, group_id: int | None = None
) -> None:
    query = (
        "INSERT INTO onchain_calls (payout_id, round_id, step, group_id) VALUES ($1, $2, $3, $4)"
    )
    await tx.execute(query, payout_id, round_id, step, group_id)


async def is_shown_in(sql: Sql, round_id: str, group_id: int) -> bool:
    query = "SELECT true FROM onchain_cards WHERE round_id = $1 AND group_id = $2"
    return bool(await sql.value(query, round_id, group_id))


async def follow_in_group(
    tx: Tx, chain: str, deployment: Deployment, number: int, group_id: int, topic: int | None
) -> TrackedRound:
    """Locks the round, gives the group a card if it has none, and starts the workflow."""
    new = new_id(deployment.kind).replace("-", ID_MARK)
    tracked = await tx.one(TrackedRound, FOLLOW, new, chain, deployment.address, number, deployment)
    if tracked.phase is Phase.ENDED:
        raise Refusal("game_over")
    if not await is_shown_in(tx, tracked.id, group_id):
        await require_room(tx, deployment.kind, group_id, topic)
        query = "INSERT INTO onchain_cards (round_id, group_id, topic) VALUES ($1, $2, $3)"
        await tx.execute(query, tracked.id, group_id, topic)
        await show_card(tx, tracked.id, group_id, new=1)
    await queue_signal(tx, pending_signal(tracked.id))
    return tracked


async def show_card(tx: Tx, round_id: str, group_id: int | None = None, **facts: int) -> None:
    card = OutboxMessage(kind=CARD, role=MessageRole.CARD, game_id=round_id, facts=facts)
    await tell_groups(tx, round_id, card, group_id)


async def tell_groups(
    tx: Tx, round_id: str, outgoing: OutboxMessage, only: int | None = None
) -> None:
    query = "SELECT group_id, topic FROM onchain_cards WHERE round_id = $1"
    for group_id, topic in await tx.rows(query, round_id):
        if only in (None, group_id):
            key = outgoing.key and f"{outgoing.key}:{group_id}"
            own: dict[str, Any] = {"group_id": group_id, "route": Route(topic=topic), "key": key}
            await send(tx, outgoing.model_copy(update=own))
