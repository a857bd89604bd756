"""A finished game's proof, and its check: play every move again and compare."""

from typing import Literal

from pydantic import Field, JsonValue, ValidationError

from croupier.games.draws import commitment_to
from croupier.games.game import Deal, kind_of
from croupier.games.kinds import KINDS, AnyGame, rules_of
from croupier.games.moves import Ending, Fact, Move
from croupier.refusal import Refusal

SHORTEST_LEAD_SECONDS = 2
SHORTEST_STALL_SECONDS = 30 * 60


class ProofError(Exception):
    """Says what does not hold."""


class Outcome(Fact):
    roster: list[int]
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


class Proof(Fact):
    format: Literal[1]
    deal: Deal
    terms: dict[str, JsonValue]
    seed: str = Field(pattern="^([0-9a-f]{2})+$")
    moves: list[Move]
    outcome: Outcome
    # Not provable offline: the reader compares these two with the chat.
    announced_at: float | None
    names: dict[int, str]

    @property
    def is_witnessed(self) -> bool:
        """Whether Telegram dated the closing announcement before its beacon round."""
        number = self.outcome.beacon_round
        if number is None or self.announced_at is None:
            return False
        return self.announced_at < self.deal.beacon.time_of(number)


def check(proof: Proof) -> AnyGame:
    """The game as the rules play it. Raises ProofError unless that is what the proof claims."""
    seed = bytes.fromhex(proof.seed)
    if commitment_to(seed) != proof.deal.commitment:
        raise ProofError("the seed does not match the commitment")
    game = _blank_game(proof)
    for number, move in enumerate(proof.moves, start=1):
        try:
            game.apply(move, seed)
        except (Refusal, ValueError) as refusal:
            raise ProofError(f"move {number} ({move.kind}) breaks the rules: {refusal}") from None
        if move.kind == "draw" and not game.deal.beacon.verifies(
            game.beacon_round or 0, move.signature or ""
        ):
            raise ProofError(f"the signature is not that of beacon round {game.beacon_round}")
    if game.ending is None:
        raise ProofError("the moves do not finish the game")
    for name, value in Outcome.of(game):
        if getattr(proof.outcome, name) != value:
            raise ProofError(f"the stated {name} is not what the draws and rules give")
    return game


def _blank_game(proof: Proof) -> AnyGame:
    deal = proof.deal
    kind = kind_of(deal.id)
    if kind not in KINDS:
        raise ProofError(f"{deal.id!r} is no game that this version knows")
    if deal.beacon.is_quicknet and deal.beacon_lead_seconds < SHORTEST_LEAD_SECONDS:
        raise ProofError("the beacon round was due too soon after the roster closed")
    if deal.stall_seconds < SHORTEST_STALL_SECONDS:
        raise ProofError("the stall window is shorter than the rules allow")
    try:
        return rules_of(kind).blank(deal, proof.terms)
    except ValidationError as error:
        raise ProofError(f"the terms are not valid: {first_complaint(error)}") from None


def first_complaint(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
