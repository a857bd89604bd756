"""Dice: everyone rolls one die, the highest wins, and those tied for highest roll again."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import Field, JsonValue, NonNegativeInt, model_validator

from croupier.games.game import Game, Rule, Terms
from croupier.games.moves import (
    CARD_CHANGED,
    Ending,
    Frozen,
    GameEvent,
    MessageRole,
    Move,
    ProofMove,
    Seconds,
    Stage,
    TimerKind,
)
from croupier.refusal import Refusal

FEWEST_SEATS, MOST_SEATS = 2, 10


class DiceTimer(TimerKind):
    WARN = "warn"
    AUTO_ROLL = "auto_roll"


class DiceTerms(Terms):
    seats: int = Field(ge=FEWEST_SEATS, le=MOST_SEATS)
    warning_seconds: Seconds
    turn_seconds: Seconds
    developer_percent: NonNegativeInt
    house_percent: NonNegativeInt

    @model_validator(mode="after")
    def _somebody_wins(self) -> Self:
        if self.developer_percent + self.house_percent >= 100:
            raise ValueError("the fees leave the winner nothing")
        return self

    def split(self, pot: int) -> tuple[int, int, int]:
        """The winner's, the developer's and the house's parts."""
        developer = pot * self.developer_percent // 100
        house = pot * self.house_percent // 100
        return pot - developer - house, developer, house


class Roll(Frozen):
    player: int
    face: int
    automatic: bool


class Dice(Game[DiceTerms]):
    rounds: list[list[Roll]] = []
    to_roll: list[int] = []
    turn_ends_at: float = 0

    @property
    def turn(self) -> int:
        """How many rolls have been made, which names the turn now running."""
        return sum(map(len, self.rounds))

    @property
    def last_face(self) -> int:
        return (self.rounds[-1] or self.rounds[-2])[-1].face

    def player_rules(self) -> Mapping[str, Rule]:
        return {**super().player_rules(), "roll": self.roll}

    def timer_rules(self) -> Mapping[str, Rule]:
        return {**super().timer_rules(), DiceTimer.WARN: self.warn, DiceTimer.AUTO_ROLL: self._roll}

    def record(self) -> JsonValue:
        return {"rounds": [[roll.model_dump() for roll in rolls] for rolls in self.rounds]}

    def proof_moves(self, paid: Sequence[ProofMove]) -> list[ProofMove]:
        return [
            ProofMove(
                kind="auto_roll" if roll.automatic else "roll", player=roll.player, face=roll.face
            )
            for rolls in self.rounds
            for roll in rolls
        ]

    def replay_move(self, stated: ProofMove, seed: bytes) -> None:
        player = None if stated.kind == "auto_roll" else self.to_roll[0]
        self._roll(Move(kind="roll", at=0, player=player), seed)

    def begin(self, move: Move, seed: bytes) -> list[GameEvent]:
        return [*self._start_round(move, self.roster), CARD_CHANGED]

    def roll(self, move: Move, seed: bytes) -> list[GameEvent]:
        if move.player not in self.roster:
            raise Refusal("not_seated")
        if self.stage is not Stage.PLAYING:
            raise Refusal("not_started")
        if move.turn not in (None, self.turn):
            raise Refusal("turn_over")
        if move.player != self.to_roll[0]:
            raise Refusal("not_your_turn")
        return self._roll(move, seed)

    def warn(self, move: Move, seed: bytes) -> list[GameEvent]:
        # A warning that an outage delayed still leaves the player the time that it promises.
        grace = self.terms.turn_seconds - self.terms.warning_seconds
        if move.at >= self.turn_ends_at:
            self.turn_ends_at = move.at + grace
        self.set_timer(DiceTimer.AUTO_ROLL, self.turn_ends_at)
        return [GameEvent("warning", MessageRole.PROMPT, {"turn": self.turn})]

    def _roll(self, move: Move, seed: bytes) -> list[GameEvent]:
        player, rolls = self.to_roll.pop(0), self.rounds[-1]
        label = label_of(len(self.rounds), self.roster.index(player))
        face = self.draws(seed).below(6, label) + 1
        rolls.append(Roll(player=player, face=face, automatic=move.player is None))
        if self.to_roll:
            return self._start_turn(move)
        highest = max(roll.face for roll in rolls)
        leaders = [roll.player for roll in rolls if roll.face == highest]
        if len(leaders) > 1:
            return self._start_round(move, leaders)
        prize, developer, house = self.terms.split(self.pot)
        return self.end(
            Ending(
                reason="played",
                winners=leaders,
                payouts={leaders[0]: prize},
                developer=developer,
                house=house,
            )
        )

    def _start_round(self, move: Move, players: list[int]) -> list[GameEvent]:
        self.rounds.append([])
        self.to_roll = list(players)
        return self._start_turn(move)

    def _start_turn(self, move: Move) -> list[GameEvent]:
        self.turn_ends_at = move.at + self.terms.turn_seconds
        self.set_timer(DiceTimer.WARN, move.at + self.terms.warning_seconds)
        return [GameEvent("turn", MessageRole.PROMPT, {"turn": self.turn})]


def label_of(round_number: int, seat_index: int) -> str:
    return f"round {round_number} seat {seat_index + 1}"


RULES = Dice
