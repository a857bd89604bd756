"""What a transaction costs."""

import time
from statistics import median_high

from croupier.chains.solana.rpc import Rpc

LAMPORTS_A_SIGNATURE = 5_000
# Generous compute budgets, for quotes. The real limit comes from a simulation.
COIN_UNITS = 30_000
TOKEN_UNITS = 100_000
_RAISE_FACTOR = 4
_LEAST_RAISED_PRICE = 10_000
_RAISED_SECONDS = 300


class Fees:
    """Prices are in micro-lamports for each compute unit."""

    def __init__(self, rpc: Rpc, floor: int, cap: int) -> None:
        self._rpc = rpc
        self._floor = floor
        self._cap = cap
        self._raised, self._raised_at = 0, 0.0

    def outbid(self, price: int) -> None:
        """No block took a transaction at `price`. Many such at one price raise it once."""
        self._raised = max(price * _RAISE_FACTOR, _LEAST_RAISED_PRICE, self._still_raised())
        self._raised_at = time.monotonic()

    def _still_raised(self) -> int:
        return self._raised if time.monotonic() - self._raised_at < _RAISED_SECONDS else 0

    async def unit_price(self) -> int:
        """Nodes report each block's least fee, which is often 0 however busy the chain is."""
        blocks = await self._rpc.recent(5, "getRecentPrioritizationFees")
        usual = int(median_high([block["prioritizationFee"] for block in blocks] or [0]))
        return min(max(usual, self._floor, self._still_raised()), self._cap)

    async def estimate(self, units: int, signatures: int = 1) -> int:
        priority = -(-await self.unit_price() * units // 1_000_000)
        return signatures * LAMPORTS_A_SIGNATURE + priority
