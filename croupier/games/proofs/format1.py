"""The proof of a game that closed under release 0.1.0, and its check: play every move again."""

from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue

from croupier.games.game import Deal
from croupier.games.kinds import AnyGame
from croupier.games.moves import FAIL_FAST, Ending, Frozen, Move, Time, UserId
from croupier.games.proofs.format2 import (
    Hex,
    ProofError,
    blank_game,
    require_beacon,
    require_stated,
    rules_kept,
)
from croupier.money.assets import Name


class Outcome(Frozen):
    roster: list[int] = Field(fail_fast=True)
    closed_at: float | None
    beacon_round: int | None
    record: JsonValue
    ending: Ending | None

    @staticmethod
    def of(game: AnyGame) -> "Outcome":
        return Outcome(
            roster=game.roster,
            closed_at=game.closed_at,
            beacon_round=game.beacon_round,
            record=game.record(),
            ending=game.ending,
        )


class Format1Proof(Frozen):
    format: Literal[1]
    deal: Deal
    terms: dict[str, Any] = Field(max_length=100)
    seed: Hex
    moves: list[Move] = Field(fail_fast=True)
    outcome: Outcome
    # Not provable offline: the reader compares these two with the chat.
    announced_at: Time | None
    names: Annotated[dict[UserId, Name], FAIL_FAST]

    @property
    def is_witnessed(self) -> bool:
        """Whether Telegram dated the announcement before its beacon round, and any guess."""
        number = self.outcome.beacon_round
        limits = [move.arrived or move.at for move in self.moves if move.kind == "guess"]
        limits += [] if number is None else [self.deal.beacon.time_of(number)]
        return self.announced_at is not None and all(self.announced_at < at for at in limits)


def check_format1(proof: Format1Proof) -> AnyGame:
    """The game as the rules play it. Raises ProofError unless that is what the proof claims."""
    seed = bytes.fromhex(proof.seed)
    game = blank_game(1, proof.deal, proof.terms, seed)
    for number, move in enumerate(proof.moves, start=1):
        if (move.kind == "open") != (number == 1):
            raise ProofError("the first move, and no other, opens the game")
        with rules_kept(f"move {number} ({move.kind[:20]})"):
            game.apply(move, seed)
        if move.kind == "draw":
            require_beacon(game, move.signature)
    if game.ending is None:
        raise ProofError("the moves do not finish the game")
    require_stated(proof.outcome, Outcome.of(game))
    return game
