"""The local chains of the demo and the tests, with the settings that lead to them."""

import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from solders.keypair import Keypair

from croupier.chains.connect import open_chains
from croupier.chains.interface import HOT_KEY
from croupier.chains.keys import DEMO_MNEMONIC, read_seed, write_mnemonic
from croupier.sandbox.solana import LocalSolana
from croupier.settings.chains import ChainSettings

SOL = 10**9
HOT_FLOAT = 10 * SOL
FAUCET_SOL = 5 * SOL


@dataclass(frozen=True)
class LocalChains:
    settings: dict[str, Any]  # Fields of `Settings`, as JSON values.
    endpoints: dict[str, str]
    faucets: dict[str, Callable[[str], Awaitable[str]]]  # By ticker: address to transaction.
    hot_wallets: dict[str, str]  # By chain.
    solana: LocalSolana


def _solana_address(name: str) -> str:
    return str(Keypair.from_seed(hashlib.sha256(name.encode()).digest()).pubkey())


async def _hot_wallets(settings: dict[str, Any], mnemonic: Path) -> dict[str, str]:
    seed = read_seed(mnemonic)
    async with open_chains(ChainSettings(**settings)) as chains:
        return {name: chain.signer(seed).address(HOT_KEY) for name, chain in chains.items()}


@asynccontextmanager
async def local_chains(directory: Path) -> AsyncIterator[LocalChains]:
    """Started again on the same directory, the chains carry on."""
    mnemonic = directory / "demo-mnemonic"
    with suppress(FileExistsError):
        write_mnemonic(mnemonic, DEMO_MNEMONIC)
    async with LocalSolana(directory / "solana") as solana:
        settings = {
            "mnemonic_file": str(mnemonic),
            "scan_seconds": 0.5,
            "payout_poll_seconds": 0.25,
            "sweep_thresholds": {"SOL": "0.001"},
            "fee_thresholds": {"SOL": "0.001"},
            "solana_rpc_urls": [solana.url, solana.backup_url],
            "solana_network": "local",
            "solana_explorer_url": solana.explorer_url,
            "solana_developer_address": _solana_address("developer"),
            "solana_house_address": _solana_address("house"),
        }
        hot_wallets = await _hot_wallets(settings, mnemonic)
        if not solana.bank.landed:
            solana.fund(hot_wallets["solana"], HOT_FLOAT)

        async def pour_sol(address: str) -> str:
            return solana.fund(address, FAUCET_SOL)

        endpoints = {"solana_rpc": solana.url}
        yield LocalChains(settings, endpoints, {"SOL": pour_sol}, hot_wallets, solana)
