"""A player's proof that their balance is part of a Merkle sum tree's total, and its check."""

from hashlib import sha256
from typing import Annotated, Final, Literal, NamedTuple

from pydantic import Field

from croupier.games.moves import Frozen, UserId, WholeTime
from croupier.games.proofs.fingerprints import fingerprint_of
from croupier.games.proofs.format2 import ProofError
from croupier.money.assets import Asset, Units

FORMAT: Final = "reserves/1"
MOST_LEAVES, LONGEST_PATH = 8, 40
SALT_BYTES, PLAYER_BYTES, SUM_BYTES, HASH_BYTES = 16, 8, 32, 32

Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Node(NamedTuple):
    hash: bytes
    sum: int

    def __bytes__(self) -> bytes:
        return self.hash + _sum_bytes(self.sum)


class Leaf(NamedTuple):
    salt: bytes
    player: int
    amount: int

    def __bytes__(self) -> bytes:
        return self.salt + self.player.to_bytes(PLAYER_BYTES) + _sum_bytes(self.amount)

    @property
    def node(self) -> Node:
        return Node(sha256(b"\x00" + bytes(self)).digest(), self.amount)


def parent_of(left: Node, right: Node) -> Node:
    """Hashing only their total would let each child's owner be told that the other has less."""
    return Node(sha256(b"\x01" + bytes(left) + bytes(right)).digest(), left.sum + right.sum)


def _sum_bytes(amount: int) -> bytes:
    if amount < 0:
        raise ProofError("a sum is negative")
    if amount.bit_length() > 8 * SUM_BYTES:
        raise ProofError("a sum does not fit in 256 bits")
    return amount.to_bytes(SUM_BYTES)


class Top(Frozen):
    """What is public of a tree."""

    format: Literal["reserves/1"]
    asset: Asset
    taken_at: WholeTime
    total: Units
    root: Hash

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.model_dump(mode="json", include=set(Top.model_fields)))


class ProvedLeaf(Frozen):
    index: int = Field(ge=0, lt=2**LONGEST_PATH)
    amount: Units
    salt: str = Field(pattern="^[0-9a-f]{32}$")
    path: list[tuple[Hash, Units]] = Field(min_length=1, max_length=LONGEST_PATH, fail_fast=True)


class ReservesProof(Top):
    player: UserId
    leaves: list[ProvedLeaf] = Field(min_length=1, max_length=MOST_LEAVES, fail_fast=True)

    @property
    def balance(self) -> int:
        return sum(leaf.amount for leaf in self.leaves)


def check_reserves(proof: ReservesProof) -> None:
    """Raises ProofError unless each leaf is counted, once, in the stated root and total."""
    if len({len(leaf.path) for leaf in proof.leaves}) > 1:
        raise ProofError("the paths are of different lengths")
    if len({leaf.index for leaf in proof.leaves}) < len(proof.leaves):
        raise ProofError("two leaves have the same index")
    for number, leaf in enumerate(proof.leaves, start=1):
        if leaf.index >> len(leaf.path):
            raise ProofError(f"the index of leaf {number} is outside the tree")
        top = _climb(proof.player, leaf)
        if top.hash.hex() != proof.root:
            raise ProofError(f"the path of leaf {number} does not lead to the root")
        if _sum_bytes(top.sum) != _sum_bytes(proof.total):
            raise ProofError(f"the path of leaf {number} does not add up to the total")


def _climb(player: int, leaf: ProvedLeaf) -> Node:
    node = Leaf(bytes.fromhex(leaf.salt), player, leaf.amount).node
    for level, (digest, amount) in enumerate(leaf.path):
        sibling = Node(bytes.fromhex(digest), amount)
        node = parent_of(sibling, node) if leaf.index >> level & 1 else parent_of(node, sibling)
    return node
