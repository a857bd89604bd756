"""drand beacons: when a round is due, and whether a signature is that round's."""

import hashlib
import math

from py_arkworks_bls12381 import GT, G1Point, G2Point
from pydantic import BaseModel, ConfigDict, Field

from croupier.games.moves import END_OF_TIME

DOMAIN = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"


def round_point(number: int) -> G1Point:
    """The curve point that a round's signature signs."""
    return G1Point.hash_to_curve(hashlib.sha256(number.to_bytes(8, "big")).digest(), DOMAIN)


class BeaconChain(BaseModel):
    model_config = ConfigDict(frozen=True)

    public_key: str = Field(pattern="^[0-9a-f]{192}$")
    genesis_time: int = Field(ge=0, lt=END_OF_TIME)
    period: int = Field(ge=1, le=86400)

    @property
    def is_quicknet(self) -> bool:
        return self == QUICKNET

    def time_of(self, number: int) -> int:
        return self.genesis_time + (number - 1) * self.period

    def first_round_from(self, time: float) -> int:
        return math.ceil((time - self.genesis_time) / self.period) + 1

    def verifies(self, number: int, signature: str) -> bool:
        try:
            point = G1Point.from_compressed_bytes(bytes.fromhex(signature))
            key = G2Point.from_compressed_bytes(bytes.fromhex(self.public_key))
            signed = round_point(number)
        except (ValueError, OverflowError):
            return False
        # One spelling a round, since draws hash the signature. Infinity pairs with anything.
        if bytes(point.to_compressed_bytes()).hex() != signature or point == G1Point.identity():
            return False
        return GT.pairing_check([point, -signed], [G2Point(), key])


QUICKNET = BeaconChain(
    public_key=(
        "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3a"
        "c6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5"
        "a6e9c76a4bc09e76eae8991ef5ece45a"
    ),
    genesis_time=1692803367,
    period=3,
)
QUICKNET_HASH = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
