"""Finds deposits as rises in final balances that our own transactions do not explain.

A balance shows ETH that a contract sent, is what a token really delivered, and needs only the
present state however long we were away. Logs merely name the transactions behind a rise.
Of two scans that start from the same cursors, only one may be stored.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from croupier.chains.evm.abi import balance_read, read_numbers
from croupier.chains.evm.deposits.logs import Arrival, arrivals
from croupier.chains.evm.deposits.own import Holding, OwnEffects, holding_of, own_effects
from croupier.chains.evm.nodes import Block, Node, NodeError
from croupier.chains.interface import Deposit, Notes, OwnTransactions, Scan, Watch

# The wallet alerts only to what lasts, so a fall is reported for this long.
FALL_REPORTED_SECONDS = 3600


@dataclass(frozen=True)
class Cursor:
    balance: int = 0
    # All that was ever credited. A deposit's key is this total just before it.
    received: int = 0
    # The chain's time when the balance last fell without us.
    fell_at: int = 0


async def scan(
    node: Node, watches: Sequence[Watch], cursor: Notes | None, ours: OwnTransactions, span: int
) -> Scan:
    final_block, head_block = await node.block("finalized"), await node.block("latest")
    final, head = final_block.number, head_block.number
    last = cursor["block"] if cursor else min((watch.since for watch in watches), default=final)
    if cursor and final < last:
        raise NodeError(f"its final block is {final}, and block {last} has been scanned")
    # Listed only now, so that whatever of ours is in those blocks is on the list.
    own = await ours()

    before = {watch: Cursor(**(watch.cursor or {})) for watch in watches}
    scanned = {watch.address.lower(): last for watch in watches if watch.cursor}
    effects = await own_effects(node, own, final, scanned)
    after, unexplained = await _advance(node, before, effects, final_block)
    result = Scan(cursor={"block": final}, unexplained=unexplained)
    result.deposits = await _deposits(node, before, after, range(last + 1, final + 1), span)
    result.cursors = {watch: asdict(now) for watch, now in after.items() if now != before[watch]}
    for address, txids in effects.settled.items():
        if address not in effects.unclear:
            result.accounted |= txids

    settled = before | after
    unsettled = [each for each in own if each.txid not in result.accounted]
    ahead, _ = await _advance(node, settled, await own_effects(node, unsettled, head), head_block)
    result.pending = await _deposits(node, settled, ahead, range(final + 1, head + 1), span)
    return result


def _holding(watch: Watch) -> Holding:
    return holding_of(watch.address, watch.token.address)


async def _advance(
    node: Node, cursors: dict[Watch, Cursor], effects: OwnEffects, block: Block
) -> tuple[dict[Watch, Cursor], list[Watch]]:
    """The cursors at `block` of the watches that can be read, and the watches that need a look."""
    reads = [balance_read(watch.token.address, watch.address) for watch in cursors]
    balances = dict(zip(cursors, await read_numbers(node, reads, block.number), strict=True))
    for watch, balance in balances.items():
        # An address's transactions are netted out of all its balances at once, or of none.
        if balance is None and effects.changes[_holding(watch)]:
            effects.unclear.add(watch.address.lower())
    advanced, unexplained = {}, []
    for watch, balance in balances.items():
        if balance is None or watch.address.lower() in effects.unclear:
            unexplained.append(watch)
            continue
        old = cursors[watch]
        rise = balance - old.balance - effects.changes[_holding(watch)]
        fell_at = block.time if rise < 0 else old.fell_at
        advanced[watch] = Cursor(balance, old.received + max(rise, 0), fell_at)
        if block.time - fell_at < FALL_REPORTED_SECONDS:
            unexplained.append(watch)
    return advanced, unexplained


async def _deposits(
    node: Node, before: dict[Watch, Cursor], after: dict[Watch, Cursor], blocks: range, span: int
) -> list[Deposit]:
    risen = [watch for watch, now in after.items() if now.received > before[watch].received]
    logged = await arrivals(node, [_holding(watch) for watch in risen], blocks, span)
    deposits = []
    for watch in risen:
        total, rise = before[watch].received, after[watch].received - before[watch].received
        parts: list[Arrival] = logged.get(_holding(watch), [])
        if sum(amount for amount, _ in parts) != rise:
            parts = [(rise, None)]
        for amount, txid in parts:
            deposits.append(Deposit(watch, f"after {total}", amount, txid))
            total += amount
    return deposits
