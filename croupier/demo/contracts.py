"""Puts the two contracts on a local chain."""

from math import ceil

from croupier.chains.contracts import code
from croupier.demo.evm import LocalEvm
from croupier.games.onchain.round import ONCHAIN_KINDS
from croupier.settings import Settings


async def deploy_locally(evm: LocalEvm, settings: Settings) -> None:
    """From the faucet. They are left alone if they are there from an earlier start."""
    beacon, stall_seconds = settings.beacon_chain, ceil(settings.stall_seconds)
    for kind in ONCHAIN_KINDS:
        address = code.deployment_of(kind, evm.chain_id, beacon, stall_seconds).address
        if await evm.rpc("eth_getCode", address, "latest") == "0x":
            data = code.SALT + code.creation_code(kind, beacon, stall_seconds)
            await evm.send({"to": code.FACTORY, "data": "0x" + data.hex()})
