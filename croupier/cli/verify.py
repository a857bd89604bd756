"""`croupier verify`: checks a proof file, with no network and no installation."""

import json
from typing import BinaryIO

import click
from markupsafe import Markup
from pydantic import ValidationError
from pydantic_core import from_json

from croupier.chat.cards.explanation import explain
from croupier.chat.catalogue import DEFAULT_LANGUAGE, plain, words_in
from croupier.chat.onchain.explanation import explain_round
from croupier.cli.terminal import printable
from croupier.games.beacon import BeaconChain
from croupier.games.onchain.proof import FORMAT, RoundProof, check_round
from croupier.games.proof import Proof, ProofError, check, first_complaint
from croupier.problem import Problem

LARGEST_PROOF_MB = 20


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Check the proof FILE that /verify sent, from the draws down to the payouts."""
    proof = _read(file)
    try:
        explanation, beacon = _checked(proof)
    except ProofError as error:
        raise Problem(f"NOT VERIFIED: {error}.") from None
    click.echo(printable(plain(explanation)))
    click.echo("\nVerified." if beacon.is_quicknet else "\nVerified, as a test proof.")


def _checked(proof: Proof | RoundProof) -> tuple[Markup, BeaconChain]:
    words = words_in(DEFAULT_LANGUAGE)
    if isinstance(proof, Proof):
        return explain(words, proof, check(proof)), proof.deal.beacon
    from croupier.chains.contracts.code import is_genuine

    if not is_genuine(proof.deployment):
        raise ProofError(
            "the address is not that of the contract with this beacon and stall window"
        )
    return explain_round(words, proof, check_round(proof)), proof.deployment.beacon


def _read(file: BinaryIO) -> Proof | RoundProof:
    content = file.read(LARGEST_PROOF_MB * 2**20 + 1)
    if len(content) > LARGEST_PROOF_MB * 2**20:
        raise Problem(f"This is no proof: it is larger than {LARGEST_PROOF_MB} MB.")
    try:
        # Unlike json.loads, this limits nesting whatever the recursion limit is.
        fields = from_json(content.decode(json.detect_encoding(content)))
        is_round = isinstance(fields, dict) and fields.get("format") == FORMAT
        return RoundProof.model_validate(fields) if is_round else Proof.model_validate(fields)
    except ValidationError as error:
        raise Problem(f"This is no proof: {first_complaint(error)}.") from None
    except ValueError as error:
        raise Problem(f"This is no proof, since it is not JSON: {error}.") from None
