"""Finds the transactions behind tokens that have arrived."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from croupier.chains.evm.abi import TRANSFER_TOPIC, movement, word
from croupier.chains.evm.deposits.own import Holding
from croupier.chains.evm.endpoint import NodeError, RpcError
from croupier.chains.evm.logs import read_logs
from croupier.chains.evm.nodes import Json, Node

# geth takes at most 1000 alternatives for a topic.
ADDRESSES_PER_QUERY = 500
# How far back to look for tokens that are not listed.
RANGES_SEARCHED = 200

Arrival = tuple[int, str | None]
"""An amount, and the transaction that brought it."""


class Rise(NamedTuple):
    amount: int
    after_block: int


async def arrivals(
    node: Node, rises: Mapping[Holding, Rise], last_block: int, most: int
) -> dict[Holding, list[Arrival]]:
    """The newest behind each rise, in the chain's order. It never fails.

    An address may have gone unread for long, so it searches backwards, through `most` ranges.
    """
    found: defaultdict[Holding, list[Arrival]] = defaultdict(list)
    wanted = {holding: rise for holding, rise in rises.items() if holding[1]}
    with suppress(NodeError):
        while most > 0 and (wanted := _lacking(wanted, found, last_block)):
            first = min(rise.after_block for rise in wanted.values()) + 1
            blocks = range(first, last_block + 1)[-node.log_blocks :]
            for log in reversed(await _transfers_to(node, wanted, blocks, most)):
                if (moved := movement(log)) and moved.amount:
                    rise = wanted.get(holding := (moved.receiver, moved.token))
                    if rise and int(log["blockNumber"], 16) > rise.after_block:
                        found[holding].insert(0, (moved.amount, log["transactionHash"]))
            most -= math.ceil(len(blocks) / node.log_blocks)
            last_block = blocks.start - 1
    return found


def _lacking(
    rises: Mapping[Holding, Rise], found: Mapping[Holding, list[Arrival]], last_block: int
) -> dict[Holding, Rise]:
    return {
        holding: rise
        for holding, rise in rises.items()
        if rise.after_block < last_block
        and sum(amount for amount, _ in found.get(holding, [])) < rise.amount
    }


async def _transfers_to(
    node: Node, holdings: Collection[Holding], blocks: range, most: int
) -> list[Json]:
    tokens = sorted({token for _, token in holdings if token})
    receivers = sorted({word(address) for address, _ in holdings})
    logs = []
    for start in range(0, len(receivers), ADDRESSES_PER_QUERY):
        part = receivers[start : start + ADDRESSES_PER_QUERY]
        query = {"address": tokens, "topics": [TRANSFER_TOPIC, None, part]}
        logs += await read_logs(node, query, blocks, most)
    return logs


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
