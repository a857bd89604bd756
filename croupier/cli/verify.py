"""`croupier verify`: checks a proof file, with no network and no installation."""

from typing import BinaryIO

import click
from markupsafe import Markup

from croupier import checker
from croupier.cli.terminal import printable
from croupier.games.beacon import BeaconChain
from croupier.games.proofs.files import LARGEST_PROOF, AnyProof, read_proof
from croupier.games.proofs.format2 import Proof, ProofError
from croupier.games.proofs.onchain import RoundProof
from croupier.games.proofs.reserves import ReservesProof, check_reserves
from croupier.messaging.translator import DEFAULT_LANGUAGE, plain, translator_for
from croupier.problem import Problem
from croupier.telegram.views.explanations.game import explain
from croupier.telegram.views.reserves.explanation import explain_reserves


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Check the proof in FILE, from the draws down to the payouts.

    FILE is the JSON or the page that the bot sent, or holds a Verify link.
    """
    try:
        proof = read_proof(checker.proof_in(file.read(LARGEST_PROOF + 1)))
    except ValueError as error:
        raise Problem(printable(f"This is no proof: {error}.")) from None
    try:
        explanation, beacon = _checked(proof)
    except ProofError as error:
        raise Problem(printable(f"NOT VERIFIED: {error}.")) from None
    click.echo(printable(plain(explanation)))
    is_test = beacon is not None and not beacon.is_quicknet
    click.echo("\nVerified, as a test proof." if is_test else "\nVerified.")


def _checked(proof: AnyProof) -> tuple[Markup, BeaconChain | None]:
    tr = translator_for(DEFAULT_LANGUAGE)
    if isinstance(proof, ReservesProof):
        check_reserves(proof)
        return explain_reserves(tr, proof), None
    if not isinstance(proof, RoundProof):
        return explain(tr, proof), (proof if isinstance(proof, Proof) else proof.deal).beacon
    from croupier.chains.contracts.code import is_genuine

    if not is_genuine(proof.deployment):
        raise ProofError(
            "the address is not that of the contract with this beacon and stall window"
        )
    return explain(tr, proof), proof.deployment.beacon
