"""Reads logs in ranges that a node allows, which on a free plan can be ten blocks."""

from croupier.chains.evm.endpoint import RpcError
from croupier.chains.evm.nodes import Json, KeptLogs, Node

QUERIES_KEPT = 100


async def read_logs(node: Node, query: Json, blocks: range, most: int | None = None) -> list[Json]:
    """All of them, in the chain's order. It fails if that takes more than `most` ranges."""
    logs: list[Json] = []
    needed = len(blocks)
    while part := blocks[: node.log_blocks]:
        if most is not None and needed > most * node.log_blocks:
            raise RpcError(f"eth_getLogs: it serves only {node.log_blocks} blocks at a time")
        ends = {"fromBlock": hex(part[0]), "toBlock": hex(part[-1])}
        try:
            logs += await node.answer("eth_getLogs", query | ends)
            blocks = blocks[len(part) :]
        except RpcError:
            if len(part) == 1:
                raise
            node.narrow_logs(len(part) // 2)
    return logs


async def follow_logs(node: Node, query: Json, blocks: range) -> list[Json]:
    """As `read_logs`, for a query that is made again and again as the chain grows.

    Where that takes many ranges, the older ones are kept for as long as their last block stands.
    """
    if len(blocks) <= 2 * node.log_blocks:
        return await read_logs(node, query, blocks)
    logs, unread = [], blocks
    kept = node.kept_logs.get(key := str(query))
    covers = kept and kept.first <= blocks.start and kept.last.number in blocks
    if kept and covers and await node.block(kept.last.number) == kept.last:
        logs = [log for log in kept.logs if int(log["blockNumber"], 16) >= blocks.start]
        unread = range(kept.last.number + 1, blocks.stop)
    # The newest blocks are always read again, since a node's logs can trail its head.
    last = await node.block(max(blocks.stop - node.log_blocks, unread.start) - 1)
    logs += await read_logs(node, query, unread)
    if len(node.kept_logs) >= QUERIES_KEPT:
        node.kept_logs.clear()
    older = [log for log in logs if int(log["blockNumber"], 16) <= last.number]
    node.kept_logs[key] = KeptLogs(blocks.start, last, older)
    return logs
