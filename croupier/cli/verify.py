"""`croupier verify`: checks a proof file, with no network and no installation."""

import json
import re
from typing import BinaryIO

import click
from pydantic import ValidationError

from croupier.chat.cards.explanation import explain
from croupier.chat.catalogue import DEFAULT_LANGUAGE, plain, words_in
from croupier.games.proof import Proof, ProofError, check, first_complaint
from croupier.problem import Problem

LARGEST_PROOF_MB = 20
# A proof comes from somebody else, and these could rewrite what the terminal shows.
CONTROL_CHARACTERS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Check the proof FILE that /verify sent, from the draws down to the payouts."""
    proof = _read(file)
    try:
        game = check(proof)
    except ProofError as error:
        raise Problem(_printable(f"NOT VERIFIED: {error}.")) from None
    click.echo(_printable(plain(explain(words_in(DEFAULT_LANGUAGE), proof, game))))
    click.echo("\nVerified." if proof.deal.beacon.is_quicknet else "\nVerified, as a test proof.")


def _read(file: BinaryIO) -> Proof:
    content = file.read(LARGEST_PROOF_MB * 2**20 + 1)
    if len(content) > LARGEST_PROOF_MB * 2**20:
        raise Problem(f"This is no proof: it is larger than {LARGEST_PROOF_MB} MB.")
    try:
        return Proof.model_validate(json.loads(content))
    except ValidationError as error:
        raise Problem(_printable(f"This is no proof: {first_complaint(error)}.")) from None
    except (ValueError, RecursionError) as error:
        raise Problem(f"This is no proof, since it is not JSON: {error}.") from None


def _printable(text: str) -> str:
    return CONTROL_CHARACTERS.sub("", text)
