"""What one node says has changed at our addresses, and how much of that can be believed.

A cursor that moves on a wrong reading creates money: at once if it rises, and with the next right
reading if it falls. So every change is read twice, by two providers where there are two.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from croupier.chains.evm.abi import balance_read, read_numbers
from croupier.chains.evm.deposits.own import Holding, OwnEffects, holding_of, own_effects
from croupier.chains.evm.nodes import Block, Node, Nodes
from croupier.chains.interface import OwnTransaction, Watch


@dataclass(frozen=True)
class Cursor:
    balance: int = 0
    # All that was ever credited. A deposit's key is this total just before it.
    received: int = 0
    # The chain's time when the balance last fell without us.
    fell_at: int = 0
    # The address's nonce when the cursor last moved. The first release did not keep it.
    nonce: int | None = None
    # The block at which it last moved. Scans that find it unchanged, or pass it over, leave this.
    block: int = 0


Cursors = dict[Watch, Cursor]


def holding(watch: Watch) -> Holding:
    return holding_of(watch.address, watch.token.address)


@dataclass(frozen=True)
class Question:
    """How the watches stood at a block, from their cursors and what we have sent since."""

    before: Cursors
    own: Sequence[OwnTransaction]
    block: Block

    def about(self, addresses: Collection[str]) -> "Question":
        before = {w: cursor for w, cursor in self.before.items() if w.address.lower() in addresses}
        own = [each for each in self.own if each.address.lower() in addresses]
        return replace(self, before=before, own=own)


@dataclass
class Reading:
    after: Cursors  # Without the watches that cannot be read.
    effects: OwnEffects

    def of(self, watches: Sequence[Watch]) -> list[Cursor | None]:
        return [self.after.get(watch) for watch in watches]

    def withhold(self, addresses: Collection[str]) -> None:
        """An address's transactions are netted out of all its balances at once, or of none."""
        if not addresses:
            return
        self.effects.unclear |= set(addresses)
        unclear = self.effects.unclear
        self.after = {w: now for w, now in self.after.items() if w.address.lower() not in unclear}

    def leave_out(self, watches: Collection[Watch]) -> None:
        for watch in watches:
            self.after.pop(watch, None)
        self.withhold({w.address.lower() for w in watches if self.effects.changes[holding(w)]})


async def read(node: Node, question: Question) -> Reading:
    before, block = question.before, question.block
    scanned = {holding(watch): cursor.block for watch, cursor in before.items()}
    effects = await own_effects(node, question.own, block.number, scanned)
    reads = [balance_read(watch.token.address, watch.address) for watch in before]
    after = {}
    for (watch, old), balance in zip(
        before.items(), await read_numbers(node, reads, block), strict=True
    ):
        if balance is not None:
            rise = balance - old.balance - effects.changes[holding(watch)]
            fell_at = block.time if rise < 0 else old.fell_at
            received = old.received + max(rise, 0)
            after[watch] = Cursor(balance, received, fell_at, old.nonce, old.block)
    reading = Reading(after, effects)
    reading.leave_out(before.keys() - after.keys())
    reading.withhold(effects.unclear)
    return reading


async def confirm(nodes: Nodes, node: Node, question: Question, reading: Reading) -> None:
    """Takes out of `node`'s reading each change that nothing bears out."""
    moved = {w.address.lower() for w, now in reading.after.items() if now != question.before[w]}
    if not (changed := moved | (reading.effects.settled.keys() - reading.effects.unclear)):
        return
    question = question.about(changed)
    watches: defaultdict[str, list[Watch]] = defaultdict(list)
    for watch in question.before.keys() & reading.after.keys():
        watches[watch.address.lower()].append(watch)

    others = await nodes.ask_others(node, partial(read, question=question))
    disputed, alone = set(), set()
    for address in changed:
        told = [each.of(watches[address]) for each in others if address not in each.effects.unclear]
        if not told:
            alone.add(address)
        elif reading.of(watches[address]) not in told:
            disputed.add(address)
            if len(told) > 1:
                node.rest()  # It is outvoted.
    if alone:
        again = await read(node, question.about(alone))
        disputed |= {at for at in alone if again.of(watches[at]) != reading.of(watches[at])}
    reading.withhold(disputed)

    for address in changed - disputed:
        before = {watch: question.before[watch] for watch in watches[address]}
        nonce = await node.nonce(address, question.block.number)
        for watch, old in before.items():
            if reading.after[watch] != old:
                now = reading.after[watch]
                reading.after[watch] = replace(now, nonce=nonce, block=question.block.number)
        if address in alone:
            _check_against_nonce(reading, address, before, nonce)


def _check_against_nonce(reading: Reading, address: str, before: Cursors, nonce: int) -> None:
    """Where one provider's word is all that there is, it must fit what the key has sent."""
    kept = [old.nonce for old in before.values() if old.nonce is not None]
    known = max([reading.effects.nonces[address], *kept])
    if nonce < known:
        reading.withhold([address])  # Its state is older than what has been scanned.
    elif nonce == known or not kept:
        # No transaction that the books lack accounts for a fall.
        changes = reading.effects.changes
        fallen = [
            watch
            for watch, old in before.items()
            if reading.after[watch].balance < old.balance + changes[holding(watch)]
        ]
        reading.leave_out(fallen)
