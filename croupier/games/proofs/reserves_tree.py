"""Lays balances out in a Merkle sum tree so that no proof shows another's, and reads proofs off it.

Holders are dealt at random into branches of 64 leaves. All of a holder's leaves are in one branch,
so their paths differ only at the bottom, and a proof compresses into a link.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from struct import Struct

from croupier.games.proofs.reserves import (
    FORMAT,
    HASH_BYTES,
    SALT_BYTES,
    SUM_BYTES,
    Leaf,
    Node,
    ProvedLeaf,
    ReservesProof,
    Top,
    parent_of,
)
from croupier.money.assets import Asset

BRANCH_PAIRS = 32
# A leaf that is no player's: the operator's, or padding.
NO_PLAYER = 0
LEAF, NODE = Struct(f">{SALT_BYTES}sQ{SUM_BYTES}s"), Struct(f"{HASH_BYTES}s{SUM_BYTES}s")


@dataclass(frozen=True)
class Branch:
    """All that its players' proofs need. Leaves and path are the bytes that are hashed."""

    number: int
    players: list[int]
    leaves: bytes
    path: bytes


def make_tree(
    asset: Asset, taken_at: int, balances: Mapping[int, int], rng: Random
) -> tuple[Top, list[Branch]]:
    """Whoever can predict `rng` can guess at balances."""
    holders = list(balances)
    rng.shuffle(holders)
    count = 1
    while count * BRANCH_PAIRS < len(holders):
        count *= 2
    # With few holders, parts that sit apart keep one neighbour from looking like the only one.
    parts_each = 4 if len(holders) <= BRANCH_PAIRS // 2 else 2
    dealt = [holders[number::count] for number in range(count)]
    packed, tops = [], []
    for players in dealt:
        leaves = _lay_out({player: balances[player] for player in players}, parts_each, rng)
        packed.append(b"".join(map(bytes, leaves)))
        tops += _levels([leaf.node for leaf in leaves])[-1]
    levels = _levels(tops)
    [root] = levels[-1]
    top = Top(format=FORMAT, asset=asset, taken_at=taken_at, total=root.sum, root=root.hash.hex())
    return top, [
        Branch(number, dealt[number], leaves, b"".join(map(bytes, _path(levels, number))))
        for number, leaves in enumerate(packed)
    ]


def _lay_out(balances: Mapping[int, int], parts_each: int, rng: Random) -> list[Leaf]:
    """Each holder's last part is paired with the next one's first, in a ring.

    A proof shows only the sum of a pair that its player is not in. Those pairs chain all the
    other holders together, so no sums in it add up to the balance of just some of them.
    """
    parts = [
        (player, part)
        for player, balance in balances.items()
        for part in _split(balance, parts_each, rng)
    ]
    ring = parts[1:] + parts[:1]
    ring += [(NO_PLAYER, 0)] * (2 * BRANCH_PAIRS - len(ring))
    pairs = [ring[start : start + 2] for start in range(0, len(ring), 2)]
    rng.shuffle(pairs)
    return [Leaf(rng.randbytes(SALT_BYTES), *part) for pair in pairs for part in pair]


def _split(balance: int, parts: int, rng: Random) -> list[int]:
    cuts = sorted(rng.randint(0, balance) for _ in range(parts - 1))
    return [end - start for start, end in pairwise([0, *cuts, balance])]


def _levels(bottom: list[Node]) -> list[list[Node]]:
    levels = [bottom]
    while len(level := levels[-1]) > 1:
        levels.append(list(map(parent_of, level[::2], level[1::2])))
    return levels


def _path(levels: Sequence[Sequence[Node]], index: int) -> Iterator[Node]:
    return (level[index >> height ^ 1] for height, level in enumerate(levels[:-1]))


def prove(top: Top, branch: Branch, player: int) -> ReservesProof:
    leaves = [
        Leaf(salt, owner, int.from_bytes(amount))
        for salt, owner, amount in LEAF.iter_unpack(branch.leaves)
    ]
    above = [Node(digest, int.from_bytes(units)) for digest, units in NODE.iter_unpack(branch.path)]
    levels = _levels([leaf.node for leaf in leaves])
    own = [
        ProvedLeaf(
            index=branch.number * len(leaves) + place,
            amount=leaf.amount,
            salt=leaf.salt.hex(),
            path=[(node.hash.hex(), node.sum) for node in (*_path(levels, place), *above)],
        )
        for place, leaf in enumerate(leaves)
        if leaf.player == player
    ]
    return ReservesProof(**dict(top), player=player, leaves=own)
