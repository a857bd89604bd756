"""The chain that on-chain rounds are played on, with the contracts that it should hold."""

from dataclasses import dataclass
from math import ceil

from croupier.chains.contracts.code import KINDS, deployment_of
from croupier.chains.contracts.deploying import identify
from croupier.chains.evm.chain import EvmChain
from croupier.games.onchain.round import Deployment, Kind
from croupier.settings import Settings


@dataclass(frozen=True)
class Venue:
    chain: EvmChain
    settings: Settings

    @property
    def log_blocks(self) -> int:
        return self.settings.evm[self.chain.name].log_blocks

    @property
    def deployments(self) -> dict[Kind, Deployment]:
        settings = self.settings
        chain_id, stall = settings.evm[self.chain.name].chain_id, ceil(settings.stall_seconds)
        return {kind: deployment_of(kind, chain_id, settings.beacon_chain, stall) for kind in KINDS}

    async def check(self, address: str) -> Deployment:
        """Raises a `Problem` unless the code, key and parameters there are the expected ones."""
        expected = list(self.deployments.values())
        return await self.chain.nodes.ask(lambda node: identify(node, address, expected))
