"""One call for hundreds of balances, which tells where a scan need not look."""

import time

from croupier.chains.evm.abi import MULTICALL3, balance_read, calldata, read_numbers
from croupier.chains.evm.deposits.own import Holding
from croupier.chains.evm.deposits.readings import Cursors, holding
from croupier.chains.evm.nodes import STALE_HEAD_SECONDS, Node

# The wallet alerts only to what lasts, so a fall is reported for this long.
FALL_REPORTED_SECONDS = 3600


async def changed_balances(node: Node, cursors: Cursors) -> dict[Holding, int | None]:
    """The newest balances that are not their cursors', or that fell lately.

    It moves no cursor, so a wrong answer can only delay a deposit.
    """
    if not cursors:
        return {}
    reads = [balance_read(watch.token.address, watch.address) for watch in cursors]
    clock = MULTICALL3, calldata("getCurrentBlockTimestamp()")
    *balances, now = await read_numbers(node, [*reads, clock], "latest")
    if (now or 0) < time.time() - STALE_HEAD_SECONDS:
        node.rest()  # It answers, but it has stopped following the chain.
    return {
        holding(watch): balance
        for (watch, cursor), balance in zip(cursors.items(), balances, strict=True)
        if balance != cursor.balance or (now or 0) - cursor.fell_at < FALL_REPORTED_SECONDS
    }
