"""Reads a proof of any format, as strictly as the checker page does."""

import json

from pydantic import ValidationError
from pydantic_core import from_json

from croupier.games.moves import Move
from croupier.games.onchain.round import Event
from croupier.games.proofs.format1 import Format1Proof
from croupier.games.proofs.format2 import Proof, first_complaint, first_difference
from croupier.games.proofs.onchain import RoundProof
from croupier.games.proofs.reserves import ReservesProof

LARGEST_PROOF_MB = 10
LARGEST_PROOF = LARGEST_PROOF_MB * 2**20
# Each takes far more memory than its few bytes. A guess has 4 in format 2, and 10 in format 1.
MOST_VALUES = 500_000

AnyProof = Proof | Format1Proof | RoundProof | ReservesProof

FORMATS: dict[object, type[AnyProof]] = {
    2: Proof,
    1: Format1Proof,
    "onchain/1": RoundProof,
    "reserves/1": ReservesProof,
}
OPTIONAL = {*Move.model_fields, *Event.model_fields, *RoundProof.model_fields}


def read_proof(content: bytes) -> AnyProof:
    """Raises ValueError, which says why it is no proof."""
    if len(content) > LARGEST_PROOF:
        raise ValueError(f"it is larger than {LARGEST_PROOF_MB} MB")
    if sum(map(content.count, b",[{")) > MOST_VALUES:
        raise ValueError(f"it has more than {MOST_VALUES:,} values")
    try:
        # Unlike json.loads, this limits nesting whatever the recursion limit is.
        fields = from_json(content.decode(json.detect_encoding(content)), allow_inf_nan=False)
    except ValueError as error:
        raise ValueError(f"it is not JSON ({error})") from None
    named = fields.get("format") if isinstance(fields, dict) else None
    if not isinstance(named, str | int | float) or named not in FORMATS:
        raise ValueError(f"its format is none of {', '.join(map(str, FORMATS))}")
    try:
        # Unknown fields are found below, one at a time, and not as a million errors.
        proof = FORMATS[named].model_validate(fields, extra="ignore")
    except ValidationError as error:
        raise ValueError(first_complaint(error)) from None
    if field := first_difference(fields, proof.model_dump(mode="json"), OPTIONAL):
        raise ValueError(f"{field} is unknown, missing or of the wrong type")
    return proof
