"""A payout's states, and every way from one to another. It begins as `queued`.

`store.change_state` allows no other. The conditions are its callers', who hold the payout's row
lock. A trigger writes each change into the payout's timeline.
"""

from enum import Enum, StrEnum, auto, unique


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
