"""A local Solana: the real runtime, from LiteSVM, behind the standard JSON-RPC methods."""

from croupier.demo.solana.faults import Faults
from croupier.demo.solana.server import REAL_FINALITY_SLOTS, LocalSolana

__all__ = ["REAL_FINALITY_SLOTS", "Faults", "LocalSolana"]
