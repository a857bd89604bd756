"""What goes into the rules (moves) and what comes out (news, alarms, the ending)."""

from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import BaseModel, ConfigDict

from croupier.games.money import Units


class Stage(StrEnum):
    OPEN = "open"
    CLOSED = "closed"  # The roster and the beacon round are fixed; the beacon is awaited.
    PLAYING = "playing"
    ENDED = "ended"


class Fact(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Move(Fact):
    """Something that a player or a timer did. A timer's move has no player."""

    kind: str
    at: float
    player: int | None = None
    # When the player's update reached Croupier, which is what deadlines are held against.
    arrived: float | None = None
    turn: int | None = None
    amount: Units | None = None
    by_admin: bool = False
    # Croupier was down when the deadline that this move meets passed.
    after_outage: bool = False
    signature: str | None = None


class Alarm(Fact):
    """The next move that time will make."""

    kind: str
    at: float
    # It rings only while players can be heard and answered, and says if they could not be at `at`.
    minds_outages: bool = False


class Ending(Fact):
    """Where the stakes went. `reason` is "played", or the cause of a refund."""

    reason: str
    winners: list[int] = []
    payouts: dict[int, Units]
    developer: Units = 0
    house: Units = 0
    burned: Units = 0

    @property
    def played(self) -> bool:
        return self.reason == "played"

    @property
    def total(self) -> int:
        return sum(self.payouts.values()) + self.developer + self.house + self.burned


class Role(StrEnum):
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
class News:
    kind: str
    role: Role
    facts: dict[str, int] = field(default_factory=dict)


CARD_CHANGED = News("card", Role.CARD)
NEW_CARD = News("card", Role.CARD, {"new": 1})
CARD_AGAIN = News("card", Role.CARD, {"new": 1, "again": 1})  # Somebody asked to see it.
