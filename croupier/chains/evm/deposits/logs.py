"""Finds the transactions behind tokens that have arrived."""

from collections import defaultdict
from collections.abc import Collection

from croupier.chains.evm.abi import TRANSFER_TOPIC, movement, word
from croupier.chains.evm.deposits.own import Holding
from croupier.chains.evm.nodes import Json, Node, RpcError

# geth takes at most 1000 alternatives for a topic.
ADDRESSES_PER_QUERY = 500
# A deposit does not wait longer than this many requests for its transaction to be named.
MAX_QUERIES = 200

Arrival = tuple[int, str | None]
"""An amount, and the transaction that brought it."""


async def arrivals(
    node: Node, holdings: Collection[Holding], blocks: range, span: int
) -> dict[Holding, list[Arrival]]:
    """In the chain's order, and as far as the node tells."""
    tokens = sorted({token for _, token in holdings if token})
    receivers = sorted({word(address) for address, token in holdings if token})
    found: defaultdict[Holding, list[Arrival]] = defaultdict(list)
    for start in range(0, len(receivers), ADDRESSES_PER_QUERY):
        topics = [TRANSFER_TOPIC, None, receivers[start : start + ADDRESSES_PER_QUERY]]
        for log in await _logs(node, {"address": tokens, "topics": topics}, blocks, span):
            if (moved := movement(log)) and moved.amount:
                found[moved.receiver, moved.token].append((moved.amount, log["transactionHash"]))
    return found


async def tokens_sent_to(node: Node, address: str, blocks: range, span: int) -> set[str]:
    logs = await _logs(node, {"topics": [TRANSFER_TOPIC, None, word(address)]}, blocks, span)
    return {moved.token for moved in map(movement, logs) if moved}


async def _logs(node: Node, query: Json, blocks: range, span: int) -> list[Json]:
    logs: list[Json] = []
    for _ in range(MAX_QUERIES):
        if not (part := blocks[:span]):
            break
        ends = {"fromBlock": hex(part[0]), "toBlock": hex(part[-1])}
        try:
            logs += await node.answer("eth_getLogs", query | ends)
            blocks = blocks[span:]
        except RpcError:
            span = len(part) // 2
    return logs
