"""A local Solana: the real runtime, from LiteSVM, behind the standard JSON-RPC methods."""

from croupier.demo.solana.server import LocalSolana

__all__ = ["LocalSolana"]
