"""A payout's states, and every way from one to another. It begins as `queued`.

The conditions are the callers', who hold the payout's row lock. A trigger writes each change into
the payout's timeline.
"""

from enum import Enum, StrEnum, auto, unique

from croupier.db.database import Tx

CHANGE = """
UPDATE payouts SET state = $3, cause = $4, detail = $5, txid = $6,
    finished_at = CASE WHEN $7 THEN now() END
WHERE id = $1 AND state = ANY($2) RETURNING true
"""


class State(StrEnum):
    QUEUED = auto()
    SENT = auto()
    WAITING = auto()  # For funds, a lower fee or the end of a pause. It goes on by itself.
    PARKED = auto()  # For a person. Nothing is signed, but for a cancellation.
    REVIEW = auto()  # Over a daily limit, until staff approve or reject it.
    DONE = auto()
    DROPPED = auto()  # Nothing was moved, and nothing will be.
    REFUNDED = auto()  # Nothing was sent, and what was held is back where it came from.


FINISHED = frozenset({State.DONE, State.DROPPED, State.REFUNDED})
UNFINISHED = frozenset(State) - FINISHED
# A parked payout is among them because its attempts are still followed, and a recall goes on.
IN_PROGRESS = UNFINISHED - {State.REVIEW}


@unique
class Transition(Enum):
    """Each is its allowed sources and its target."""

    # An attempt is stored: the first, a replacement or a cancellation.
    SIGN = IN_PROGRESS, State.SENT
    WAIT = IN_PROGRESS, State.WAITING
    PARK = IN_PROGRESS, State.PARKED
    # The chain has proved that none of its attempts can land.
    RETRY = frozenset({State.SENT, State.WAITING, State.PARKED}), State.QUEUED
    REPLAY = frozenset({State.PARKED}), State.QUEUED
    HOLD_FOR_REVIEW = frozenset({State.QUEUED, State.WAITING}), State.REVIEW
    APPROVE = frozenset({State.REVIEW}), State.QUEUED
    # After a restore, the transaction that paid it may be found before it is signed or approved.
    COMPLETE = UNFINISHED, State.DONE
    DROP = IN_PROGRESS, State.DROPPED
    # Staff refund or reject it, its player cancels it, or a recall ends.
    REFUND = UNFINISHED, State.REFUNDED

    def __init__(self, sources: frozenset[State], target: State) -> None:
        self.sources, self.target = sources, target


class IllegalTransition(Exception):
    """A bug in the caller, whose transaction must be rolled back."""


async def change_state(
    tx: Tx,
    payout_id: str,
    transition: Transition,
    cause: str | None = None,
    detail: str | None = None,
    *,
    txid: str | None = None,
) -> None:
    """The source is judged by the row, since the caller's copy of the payout may be old."""
    change = (transition.target, cause, detail, txid, transition.target in FINISHED)
    if not await tx.value(CHANGE, payout_id, list(transition.sources), *change):
        state = await tx.value("SELECT state FROM payouts WHERE id = $1", payout_id)
        raise IllegalTransition(f"{transition.name} is not allowed: {payout_id} is {state}")
