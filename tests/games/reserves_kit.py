"""Sample trees of reserves, and proofs from them."""

import random

from croupier.games.proofs.reserves_tree import NO_PLAYER, make_tree, prove
from croupier.money.assets import Asset

SOL = Asset(id="solana", ticker="SOL", decimals=9, chain="solana")
ETH = Asset(id="base", ticker="ETH", decimals=18, chain="base")
USD = Asset(
    id="base:0x" + "5f" * 20, ticker="USD", decimals=6, chain="base", address="0x" + "5f" * 20
)
TAKEN_AT = 1_800_000_000


def proofs_of(balances, rng, asset=SOL):
    """Every player's, by player."""
    top, branches = make_tree(asset, TAKEN_AT, balances, rng)
    return {
        player: prove(top, branch, player)
        for branch in branches
        for player in branch.players
        if player != NO_PLAYER
    }


def reserves_proof(rng: random.Random) -> dict:
    """A valid proof as JSON data. The same seed gives the same one."""
    players = rng.sample(range(1, 2**53), rng.choice([1, 2, 5, 17, 33, 150]))
    most = 2 ** rng.choice([1, 30, 70, 248])
    balances = {player: rng.randint(1, most) for player in [NO_PLAYER, *players]}
    top, branches = make_tree(rng.choice([SOL, ETH, USD]), rng.randrange(2**31), balances, rng)
    branch = next(branch for branch in branches if players[0] in branch.players)
    return prove(top, branch, players[0]).model_dump(mode="json")
