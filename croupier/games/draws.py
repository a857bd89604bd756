"""Fair draws, from a committed seed and a beacon that came after the roster closed."""

import hashlib
import hmac
import itertools

SEED_BYTES = 32
SPAN = 2**256


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Draws:
    def __init__(self, seed: bytes, context: str) -> None:
        self._seed = seed
        self._context = context

    def below(self, bound: int, label: str) -> int:
        """A uniform number in range(bound), the same whenever `label` is asked for."""
        # Digests past the last whole multiple of the bound would favour low numbers.
        fair_span = SPAN - SPAN % bound
        digests = (
            hmac.digest(self._seed, f"{self._context}|{label}|{attempt}".encode(), "sha256")
            for attempt in itertools.count()
        )
        return next(n for n in map(int.from_bytes, digests) if n < fair_span) % bound
