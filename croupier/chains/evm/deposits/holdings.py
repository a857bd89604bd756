"""The tokens that an address holds, listed or not."""

from collections.abc import Sequence

from eth_utils.address import to_checksum_address

from croupier.chains.evm.abi import balance_read, calldata, read_numbers
from croupier.chains.evm.deposits.logs import tokens_sent_to
from croupier.chains.evm.nodes import Node
from croupier.chains.interface import Token


async def tokens_at(node: Node, address: str, since: int, hints: Sequence[str]) -> dict[Token, int]:
    """No call lists an address's tokens, so recent logs and `hints` say which to ask."""
    final = await node.block("finalized")
    logged = await tokens_sent_to(node, address, range(since, final.number + 1))
    tokens = sorted({to_checksum_address(token) for token in (*logged, *hints)})
    amounts = await read_numbers(node, [balance_read(token, address) for token in tokens], final)
    places = await read_numbers(node, [(token, calldata("decimals()")) for token in tokens], final)
    return {
        Token(token, decimals or 0): amount
        for token, amount, decimals in zip(tokens, amounts, places, strict=True)
        if amount
    }
