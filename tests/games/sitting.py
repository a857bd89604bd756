"""A game played by its rules alone, on a clock of the test's own."""

import json

from click.testing import CliRunner
from hypothesis import strategies as st

from croupier.cli import main
from croupier.games.beacon import QUICKNET
from croupier.games.draws import commitment_to
from croupier.games.game import Deal
from croupier.games.kinds import rules_of
from croupier.games.moves import Move
from croupier.games.proof import Outcome, Proof

# A published quicknet beacon, and a time from which it is the first one due 2 s later.
ROUND = 1000
SIGNATURE = (
    "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125"
    "e342b73a8dd2bacbe47e4b6b63ed5e39"
)
START = QUICKNET.time_of(ROUND) - 3

seeds = st.binary(min_size=32, max_size=32)


class AnySitting:
    """A game opened by player 1, with the moves made so far."""

    def __init__(self, kind, terms, seed):
        deal = Deal(
            id=f"{kind}-abcdef",
            opened_by=1,
            opened_at=START,
            commitment=commitment_to(seed),
            beacon=QUICKNET,
            beacon_lead_seconds=2,
            stall_seconds=1800,
        )
        self.game = rules_of(kind).blank(deal, terms)
        self.seed, self.moves, self.now = seed, [], START
        self.do("open", 1)

    def do(self, kind, player=None, **details):
        move = Move(kind=kind, at=self.now, player=player, **details)
        news = self.game.apply(move, self.seed)
        self.moves.append(move)
        return news

    def ring(self):
        self.now = self.game.alarm.at
        kind = self.game.alarm.kind
        return self.do(kind, signature=SIGNATURE if kind == "draw" else None)

    def fill(self, players=None):
        for player in range(2, (players or self.game.terms.seats) + 1):
            self.do("join", player)
        return self

    def proof(self):
        proof = Proof(
            format=1,
            deal=self.game.deal,
            terms=self.game.terms.model_dump(mode="json"),
            seed=self.seed.hex(),
            moves=self.moves,
            outcome=Outcome.of(self.game),
            announced_at=START,
            names={1: "Ann", 2: "<b>a_&", 3: "Cyd\x1b[2J"},
        )
        return proof.model_dump(mode="json")


def verify(tmp_path, content):
    path = tmp_path / "proof.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return CliRunner().invoke(main, ["verify", str(path)])
