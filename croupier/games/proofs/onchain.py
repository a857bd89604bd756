"""An on-chain round's proof, which is its events, and the check: play them again and compare."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from croupier.games.moves import FAIL_FAST, Frozen
from croupier.games.onchain.round import Address, Deployment, Event, Word
from croupier.games.onchain.ruglette import RugletteRound
from croupier.games.onchain.survivor import SurvivorRound
from croupier.games.proofs.format2 import ProofError
from croupier.money.assets import Name
from croupier.refusal import Refusal

AnyRound = Annotated[SurvivorRound | RugletteRound, Field(discriminator="kind")]


class RoundProof(Frozen):
    format: Literal["onchain/1"] = "onchain/1"
    deployment: Deployment
    round_id: Word
    events: list[Event] = Field(fail_fast=True)
    ticker: Name = "ETH"
    # Not provable offline: what Croupier knew and saw.
    names: Annotated[dict[Address, Name], FAIL_FAST] = {}
    late_join: bool = False


def replay(deployment: Deployment, round_id: int, events: Sequence[Event]) -> AnyRound | None:
    """The round as the rules play it, or None before it opens. Raises ProofError."""
    state: AnyRound | None = None
    for number, event in enumerate(events, start=1):
        try:
            if state is None:
                state = _opened(deployment, round_id, event)
            elif event.name == "Joined" and event.player:
                state.join(event.player, event.at)
            elif event.name == "Cancelled":
                state.cancel(event.at)
            else:
                state.follow(event)
        except KeyError as missing:
            raise ProofError(f"event {number} ({event.name}) lacks {missing}") from None
        except (Refusal, ValueError) as error:
            raise ProofError(f"event {number} ({event.name}) breaks the rules: {error}") from None
    return state


def check_round(proof: RoundProof) -> AnyRound:
    state = replay(proof.deployment, proof.round_id, proof.events)
    if state is None or state.payouts is None:
        raise ProofError("the events do not finish the round")
    return state


def _opened(deployment: Deployment, round_id: int, event: Event) -> AnyRound:
    if event.name != "Opened":
        raise ValueError("a round begins with Opened")
    if deployment.kind == "survivor":
        return SurvivorRound.opened(deployment, round_id, event.at, event.numbers["wait"])
    terms = (event.numbers[name] for name in ("fee", "seats", "losers", "deadline"))
    return RugletteRound.opened(deployment, round_id, *terms)
