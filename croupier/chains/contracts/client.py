"""The chain that on-chain rounds are played on, with the contracts that it should hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from croupier.chains.contracts.code import deployment_of
from croupier.chains.contracts.deploying import identify
from croupier.chains.evm.chain import EvmChain
from croupier.chains.evm.nodes import Block
from croupier.chains.interface import Chain
from croupier.games.onchain.round import MARGIN_SECONDS, ONCHAIN_KINDS, Deployment, Kind
from croupier.settings import Settings

# Half of what the contracts allow a chain's clock to be late.
STALE_SECONDS = MARGIN_SECONDS // 2


@dataclass(frozen=True)
class ContractClient:
    chain: EvmChain
    settings: Settings

    @property
    def deployments(self) -> dict[Kind, Deployment]:
        settings = self.settings
        chain_id, stall = settings.evm[self.chain.name].chain_id, ceil(settings.stall_seconds)
        return {
            kind: deployment_of(kind, chain_id, settings.beacon_chain, stall)
            for kind in ONCHAIN_KINDS
        }

    async def head(self) -> Block:
        return await self.chain.nodes.ask(lambda node: node.block("latest"))

    async def check(self, address: str) -> Deployment:
        """Raises a `Problem` unless the code, key and parameters there are the expected ones."""
        expected = list(self.deployments.values())
        return await self.chain.nodes.ask(lambda node: identify(node, address, expected))


def contracts_on(
    name: str | None, chains: Mapping[str, Chain], settings: Settings
) -> ContractClient | None:
    chain = chains.get(name or "")
    return ContractClient(chain, settings) if isinstance(chain, EvmChain) else None


def is_stale(time: float, now: float) -> bool:
    return time < now - STALE_SECONDS
