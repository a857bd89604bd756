"""A local EVM chain: anvil, behind a proxy that can misbehave."""

from croupier.demo.evm.chain import DEMO_TOKEN, LocalEvm

__all__ = ["DEMO_TOKEN", "LocalEvm"]
