"""How the time to read, check and explain a Target's proof grows with its guesses."""

import json
import timeit

import click

from croupier.games.proofs.files import read_proof
from croupier.messaging.translator import translator_for
from croupier.telegram.views.explanations.game import explain
from tests.games.test_target_rules import started


def milliseconds(guesses: int) -> float:
    play = started(5000, seconds=86400)
    for number in range(guesses):
        play.guess(10**10 + number // 4, 1001 + 2 * (number % 1000))
    play.finish()
    content, tr = json.dumps(play.proof().model_dump(mode="json")).encode(), translator_for(None)
    return 1000 * min(timeit.repeat(lambda: explain(tr, read_proof(content)), number=1, repeat=3))


@click.command(help=__doc__)
def main() -> None:
    for guesses in (500, 5000, 50_000):
        print(f"{guesses:,} guesses: {milliseconds(guesses):.0f} ms")


if __name__ == "__main__":
    main()
