"""What every game shares: the lobby, the closing, the beacon and the ending."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, JsonValue

from croupier.games.beacon import BeaconChain
from croupier.games.draws import Draws
from croupier.games.money import Asset, Units
from croupier.games.moves import (
    CARD_CHANGED,
    NEW_CARD,
    Alarm,
    Ending,
    Fact,
    Move,
    News,
    Role,
    Stage,
)
from croupier.refusal import Refusal


class Terms(Fact):
    """What the creator and the operator chose. A rematch has the same terms."""

    asset: Asset
    stake: Units
    seats: int
    lobby_seconds: float


class Deal(Fact):
    """What is fixed for one game when it opens, besides its terms."""

    id: str
    opened_by: int
    opened_at: float
    commitment: str
    beacon: BeaconChain
    beacon_lead_seconds: float
    stall_seconds: float


TermsT = TypeVar("TermsT", bound=Terms)
Rule = Callable[[Move, bytes], list[News]]


class Game(BaseModel, Generic[TermsT]):
    """A game's public state. A rule checks before it changes anything, so a refusal is free."""

    # Where no second game of this kind may open while one runs.
    one_at_a_time_in: ClassVar[Literal["group", "topic"] | None] = None

    deal: Deal
    terms: TermsT
    creator: int
    stage: Stage = Stage.OPEN
    roster: list[int] = []
    stakes: dict[int, Units] = {}
    alarm: Alarm | None = None
    closed_at: float | None = None
    beacon_round: int | None = None
    signature: str | None = None
    ending: Ending | None = None

    @classmethod
    def blank(cls, deal: Deal, terms: TermsT) -> Self:
        """The game before its first move, which is the creator's "open"."""
        return cls(deal=deal, terms=terms, creator=deal.opened_by)

    @property
    def id(self) -> str:
        return self.deal.id

    @property
    def kind(self) -> str:
        return kind_of(self.deal.id)

    @property
    def pot(self) -> int:
        return sum(self.stakes.values())

    def apply(self, move: Move, seed: bytes) -> list[News]:
        if self.stage is Stage.ENDED:
            raise Refusal("game_over")
        if move.player is None:
            rule = self.timer_rules().get(move.kind) if self._is_due(move) else None
        else:
            rule = self.player_rules().get(move.kind)
        if rule is None:
            raise Refusal("move_unknown")
        return rule(move, seed)

    def player_rules(self) -> Mapping[str, Rule]:
        return {"open": self.open, "join": self.join, "leave": self.leave, "cancel": self.cancel}

    def timer_rules(self) -> Mapping[str, Rule]:
        return {"expire": self.expire, "draw": self.draw, "stall": self.stall}

    @abstractmethod
    def begin(self, move: Move, seed: bytes) -> list[News]:
        """The beacon has come: start playing."""

    @abstractmethod
    def record(self) -> JsonValue:
        """What was drawn and done, as the proof states it."""

    def open(self, move: Move, seed: bytes) -> list[News]:
        if self.alarm or move.player != self.creator:
            raise Refusal("move_unknown")
        self.alarm = Alarm(kind="expire", at=move.at + self.terms.lobby_seconds)
        self.join(move, seed)
        return [NEW_CARD]

    def join(self, move: Move, seed: bytes) -> list[News]:
        player = player_of(move)
        if player in self.roster:
            raise Refusal("already_seated")
        self.require_open(move, "lobby_closed")
        self.roster.append(player)
        self.stakes[player] = self.terms.stake
        return self.close(move) if len(self.roster) == self.terms.seats else [CARD_CHANGED]

    def leave(self, move: Move, seed: bytes) -> list[News]:
        player = player_of(move)
        if player not in self.roster:
            raise Refusal("not_seated")
        self.require_open(move, "too_late_to_leave")
        if self.roster == [player]:
            return self.refund("abandoned")
        self.roster.remove(player)
        del self.stakes[player]
        self.creator = self.roster[0]
        return [CARD_CHANGED]

    def cancel(self, move: Move, seed: bytes) -> list[News]:
        self.require_open(move, "too_late_to_cancel")
        if move.player != self.creator and not move.by_admin:
            raise Refusal("not_yours_to_cancel")
        return self.refund("cancelled")

    def expire(self, move: Move, seed: bytes) -> list[News]:
        return self.refund("expired")

    def close(self, move: Move) -> list[News]:
        # From the present, never from the arrival: after a backlog that round may be public.
        beacon = self.deal.beacon
        self.beacon_round = beacon.first_round_from(move.at + self.deal.beacon_lead_seconds)
        self.closed_at = move.at
        self.stage = Stage.CLOSED
        self.alarm = Alarm(kind="draw", at=beacon.time_of(self.beacon_round))
        return [News("closed", Role.WITNESS), CARD_CHANGED]

    def draw(self, move: Move, seed: bytes) -> list[News]:
        """The caller has verified the signature."""
        self.signature = move.signature
        self.stage = Stage.PLAYING
        return self.begin(move, seed)

    def stall(self, move: Move, seed: bytes) -> list[News]:
        return self.refund("stalled")

    def has_stalled(self, now: float) -> bool:
        return (
            self.stage is Stage.CLOSED
            and self.closed_at is not None
            and now >= self.closed_at + self.deal.stall_seconds
        )

    def draws(self, seed: bytes) -> Draws:
        if self.signature is None:
            raise ValueError("there are no draws before the beacon")
        return Draws(seed, self.signature, self.id, self.roster)

    def refund(self, reason: str) -> list[News]:
        return self.end(Ending(reason=reason, payouts=dict(self.stakes)))

    def end(self, ending: Ending) -> list[News]:
        if ending.total != self.pot:
            raise ValueError(f"{self.id} would pay out {ending.total} of {self.pot}")
        self.ending = ending
        self.stage = Stage.ENDED
        self.alarm = None
        return [News("result", Role.RESULT), News("cleanup", Role.CLEANUP)]

    def require_open(self, move: Move, otherwise: str) -> None:
        if self.stage is not Stage.OPEN or self.is_late(move):
            raise Refusal(otherwise)

    def is_late(self, move: Move) -> bool:
        return self.alarm is None or (move.arrived or move.at) >= self.alarm.at

    def _is_due(self, move: Move) -> bool:
        if move.kind == "stall":
            return self.has_stalled(move.at)
        return self.alarm is not None and self.alarm.kind == move.kind and self.alarm.at <= move.at


def kind_of(game_id: str) -> str:
    return game_id.partition("-")[0]


def player_of(move: Move) -> int:
    if move.player is None:
        raise ValueError(f"{move.kind} needs a player")
    return move.player
