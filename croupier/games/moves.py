"""What goes into the rules (moves) and what comes out (events, timers, the ending)."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, model_validator

from croupier.money.assets import Units

# In the year 6325, so that any time in a proof can be shown as a date.
END_OF_TIME = 2**37

Time = Annotated[float, Field(ge=0, lt=END_OF_TIME)]
Seconds = Time
WholeTime = Annotated[int, Field(ge=0, lt=END_OF_TIME)]
# JavaScript holds no larger whole number exactly.
Whole = Annotated[int, Field(ge=0, lt=2**53)]
UserId = Annotated[Whole, Field(gt=0)]
# For a dict, which `Field(fail_fast=True)` does not take: a million errors would fill the memory.
FAIL_FAST = GetPydanticSchema(lambda source, handler: {**handler(source), "fail_fast": True})


def omissible(**limits: Any) -> Any:
    """A field that JSON leaves out when it is None."""
    return Field(None, exclude_if=lambda value: value is None, **limits)


class Stage(StrEnum):
    OPEN = "open"
    CLOSED = "closed"  # The roster is fixed. The announcement is awaited, and then the beacon.
    PLAYING = "playing"
    ENDED = "ended"


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Announcement(Frozen):
    """Telegram's timestamp on a game's announcement or, with no witness, when the wait ended."""

    at: WholeTime
    witness: Literal["group", "private", "none"]


class Move(Frozen):
    """Something that a player, a timer or the announcement did. Only a player's has a player."""

    kind: str
    at: Time
    player: UserId | None = None
    # When the player's update reached Croupier, which is what deadlines are held against.
    arrived: Time | None = None
    # By Telegram's clock, in whole seconds, for a move that was typed.
    sent: WholeTime | None = omissible()
    turn: int | None = None
    amount: Units | None = None
    by_admin: bool = False
    # Croupier was down when the deadline that this move meets passed.
    after_outage: bool = False
    signature: str | None = None
    announcement: Announcement | None = omissible()

    @model_validator(mode="after")
    def _only_announcing_announces(self) -> Self:
        if (self.kind == "announce") != (self.announcement is not None):
            raise ValueError("an announcement belongs to the move that announces")
        return self


class ProofMove(Frozen):
    """A move as a proof states it: what bears on the money, and no time, which nobody can check."""

    kind: str
    player: UserId | None = omissible()
    face: int | None = omissible()
    by: UserId | None = omissible()
    amount: Units | None = omissible()


class TimerKind(StrEnum):
    """A game lists its own timers in a subclass. A value is the kind of the move that it makes."""


class CommonTimer(TimerKind):
    EXPIRE = "expire"
    NO_WITNESS = "no_witness"
    DRAW = "draw"


class Timer(Frozen):
    """The next move that time will make."""

    kind: str
    at: float
    # It fires only while players can be heard and answered, and says if they could not be at `at`.
    minds_outages: bool = False


class Clock(Frozen):
    """The time that a message gives players. It is put back until that message is in the chat."""

    queued_at: float
    started_at: float

    @property
    def id(self) -> int:
        """Its message has this as the fact `clock`."""
        return int(self.queued_at * 1000)


class Ending(Frozen):
    """Where the stakes went. `reason` is "played", or the cause of a refund."""

    reason: str
    winners: list[int] = Field([], fail_fast=True)
    payouts: Annotated[dict[int, Units], FAIL_FAST]
    developer: Units = 0
    house: Units = 0
    burned: Units = 0

    @property
    def played(self) -> bool:
        return self.reason == "played"

    @property
    def total(self) -> int:
        return sum(self.payouts.values()) + self.developer + self.house + self.burned


class MessageRole(StrEnum):
    """What a message is for, which decides how soon it is sent and what becomes of it."""

    CARD = "card"  # A game's one live message, edited in place.
    WITNESS = "witness"  # The closing announcement. It stays, to be compared with the proof.
    PROMPT = "prompt"  # Somebody must act now.
    NOTICE = "notice"
    FRAME = "frame"  # One message of its kind a game, edited when the budget allows.
    RESULT = "result"
    REPLY = "reply"
    CLEANUP = "cleanup"


@dataclass(frozen=True)
class GameEvent:
    kind: str
    role: MessageRole
    facts: dict[str, int] = field(default_factory=dict)
    # The one player whom it is for. The group never sees it.
    to: int | None = None


CARD_CHANGED = GameEvent("card", MessageRole.CARD)
NEW_CARD = GameEvent("card", MessageRole.CARD, {"new": 1})
# Somebody asked to see it.
CARD_AGAIN = GameEvent("card", MessageRole.CARD, {"new": 1, "again": 1})
