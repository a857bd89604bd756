"""Finds the transactions behind tokens that have arrived."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from croupier.chains.evm.abi import TRANSFER_TOPIC, movement, word
from croupier.chains.evm.deposits.own import Holding
from croupier.chains.evm.endpoint import NodeError, RpcError
from croupier.chains.evm.logs import read_logs
from croupier.chains.evm.nodes import Node

# geth takes at most 1000 alternatives for a topic.
ADDRESSES_PER_QUERY = 500
# How far back to look for tokens that are not listed.
RANGES_SEARCHED = 200

Arrival = tuple[int, str | None]
"""An amount, and the transaction that brought it."""


async def arrivals(
    node: Node, holdings: Collection[Holding], blocks: range, most: int
) -> dict[Holding, list[Arrival]]:
    """In the chain's order, and as far as the node tells in `most` ranges. It never fails."""
    tokens = sorted({token for _, token in holdings if token})
    receivers = sorted({word(address) for address, token in holdings if token})
    found: defaultdict[Holding, list[Arrival]] = defaultdict(list)
    with suppress(NodeError):
        for start in range(0, len(receivers), ADDRESSES_PER_QUERY):
            part = receivers[start : start + ADDRESSES_PER_QUERY]
            query = {"address": tokens, "topics": [TRANSFER_TOPIC, None, part]}
            for log in await read_logs(node, query, blocks, most):
                if (moved := movement(log)) and moved.amount:
                    arrival = moved.amount, log["transactionHash"]
                    found[moved.receiver, moved.token].append(arrival)
    return found


async def tokens_sent_to(node: Node, address: str, blocks: range) -> set[str]:
    """From the newest block back, as far as the node's ranges reach."""
    query, tokens = {"topics": [TRANSFER_TOPIC, None, word(address)]}, set()
    with suppress(RpcError):
        for _ in range(RANGES_SEARCHED):
            part = blocks[-node.log_blocks :]
            logs = await read_logs(node, query, part)
            tokens |= {moved.token for moved in map(movement, logs) if moved}
            blocks = range(blocks.start, part.start)
    return tokens
