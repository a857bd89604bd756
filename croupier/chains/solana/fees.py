"""What a transaction costs."""

from dataclasses import dataclass
from statistics import median_high

from croupier.chains.solana.rpc import Rpc

LAMPORTS_A_SIGNATURE = 5_000
# Generous compute budgets, for quotes. The real limit comes from a simulation.
COIN_UNITS = 30_000
TOKEN_UNITS = 100_000


@dataclass(frozen=True)
class Fees:
    rpc: Rpc
    floor: int
    cap: int

    async def unit_price(self) -> int:
        """In micro-lamports. Nodes report each block's least fee, often 0, hence the floor."""
        blocks = await self.rpc.recent(5, "getRecentPrioritizationFees")
        usual = int(median_high([block["prioritizationFee"] for block in blocks] or [0]))
        return min(max(usual, self.floor), self.cap)

    async def estimate(self, units: int, signatures: int = 1) -> int:
        priority = -(-await self.unit_price() * units // 1_000_000)
        return signatures * LAMPORTS_A_SIGNATURE + priority
