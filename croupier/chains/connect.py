"""Opens the configured chains, and imports a chain's libraries only then."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from croupier.chains.interface import Chain
from croupier.settings import Settings


@asynccontextmanager
async def open_chains(settings: Settings) -> AsyncIterator[dict[str, Chain]]:
    """By name. It reads no key and asks no node."""
    chains: list[Chain] = []
    if settings.solana_rpc_urls:
        from croupier.chains.solana.chain import Solana

        chains.append(Solana(settings))
    if settings.evm:
        from croupier.chains.evm.chain import EvmChain

        chains.extend(EvmChain(name, network) for name, network in settings.evm.items())
    try:
        yield {chain.name: chain for chain in chains}
    finally:
        for chain in chains:
            await chain.close()
