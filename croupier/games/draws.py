"""Fair draws, from a committed seed and a beacon that came after the roster closed."""

import hashlib
import hmac
import itertools
from collections.abc import Sequence

SPAN = 2**256


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Draws:
    def __init__(self, seed: bytes, signature: str, game_id: str, roster: Sequence[int]) -> None:
        self._seed = seed
        self._context = f"croupier/1|{signature}|{game_id}|{','.join(map(str, roster))}"

    def below(self, bound: int, label: str) -> int:
        """A uniform number in range(bound), the same whenever `label` is asked for."""
        # Digests past the last whole multiple of the bound would favour low numbers.
        fair_span = SPAN - SPAN % bound
        digests = (
            hmac.digest(self._seed, f"{self._context}|{label}|{attempt}".encode(), "sha256")
            for attempt in itertools.count()
        )
        return next(n for n in map(int.from_bytes, digests) if n < fair_span) % bound
