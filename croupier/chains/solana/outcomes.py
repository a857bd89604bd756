"""Whether a transaction has landed, and when it is safe to say that it never will."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from croupier.chains.interface import Outcome, Signed, TxStatus, Unreachable
from croupier.chains.solana.rpc import FINAL, Node, Rpc

_SIGNATURES_A_CALL = 256
_GATHER_SECONDS = 0.05
# A node remembers 300 slots, and a blockhash lasts 150 blocks. What is older comes from
# long-term storage, whose failures look the same as "never landed".
_REMEMBERED_BLOCKS_PAST_EXPIRY = 100
_BLOCKHASH_BLOCKS = 150
# History is pruned by slot, and expiry goes by block. Far fewer than half the slots lack a block.
_MOST_SLOTS_A_BLOCK = 2
_WITNESSES = 2


@dataclass(frozen=True)
class _NodeAnswer:
    height: int  # A final block height that the node had reached when it gave the statuses.
    slot: int
    statuses: dict[str, Any]

    def blocks_past_expiry(self, signed: Signed) -> int:
        return int(self.height - signed.notes["last_valid_height"])


class Outcomes:
    """Questions that arrive together share their RPC calls."""

    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc
        self._txids: list[str] = []
        self._batch: asyncio.Task[tuple[Node, _NodeAnswer]] | None = None

    async def of(self, signed: Signed) -> Outcome:
        self._txids.append(signed.txid)
        self._batch = self._batch or asyncio.create_task(self._look_up_batch())
        node, sighting = await asyncio.shield(self._batch)
        outcome = _judge(signed, sighting)
        if outcome.status is TxStatus.EXPIRED:
            self._rpc.demote(node)  # It may take transactions and pass none on.
        if outcome.status is TxStatus.UNKNOWN:
            return await self._ask_everyone(signed) or outcome
        return outcome

    async def _look_up_batch(self) -> tuple[Node, _NodeAnswer]:
        await asyncio.sleep(_GATHER_SECONDS)
        txids, self._txids, self._batch = self._txids, [], None
        for node in self._rpc.nodes:
            with suppress(Unreachable):
                return node, await self._look_up(node, txids)
            self._rpc.demote(node)
        raise Unreachable("No Solana RPC gave a current answer about a transaction")

    async def _look_up(self, node: Node, txids: list[str]) -> _NodeAnswer:
        epoch = await self._rpc.ask(node, "getEpochInfo", FINAL)
        statuses: dict[str, Any] = {}
        for start in range(0, len(txids), _SIGNATURES_A_CALL):
            page = txids[start : start + _SIGNATURES_A_CALL]
            options = {"searchTransactionHistory": True}
            reply = await self._rpc.ask(node, "getSignatureStatuses", page, options)
            # Behind a load balancer, the second call may reach a node that lags the first.
            if reply["context"]["slot"] < epoch["absoluteSlot"]:
                raise Unreachable(f"Solana RPC {node.number} is behind")
            statuses.update(zip(page, reply["value"], strict=True))
        return _NodeAnswer(epoch["blockHeight"], epoch["absoluteSlot"], statuses)

    async def _ask_everyone(self, signed: Signed) -> Outcome | None:
        witnesses = 0
        for node in self._rpc.nodes:
            with suppress(Unreachable):
                sighting = await self._look_up(node, [signed.txid])
                if (outcome := _judge(signed, sighting)).status is not TxStatus.UNKNOWN:
                    return outcome
                witnesses += await self._would_remember(node, signed, sighting)
        return Outcome(TxStatus.EXPIRED) if witnesses >= _WITNESSES else None

    async def _would_remember(self, node: Node, signed: Signed, sighting: _NodeAnswer) -> bool:
        """A node that has pruned the blocks in which it could have landed finds nothing either."""
        age = sighting.blocks_past_expiry(signed) + _BLOCKHASH_BLOCKS
        oldest_kept = int(await self._rpc.ask(node, "getFirstAvailableBlock"))
        return oldest_kept <= max(0, sighting.slot - age * _MOST_SLOTS_A_BLOCK)


def _judge(signed: Signed, sighting: _NodeAnswer) -> Outcome:
    status = sighting.statuses[signed.txid]
    if status is not None:
        if status["confirmationStatus"] != "finalized":
            return Outcome(TxStatus.PENDING, mined=True)
        if status["err"] is None:
            return Outcome(TxStatus.DONE, signed.txid)
        return Outcome(TxStatus.FAILED, signed.txid, str(status["err"]))
    overdue = sighting.blocks_past_expiry(signed)
    if overdue <= 0:
        return Outcome(TxStatus.PENDING)
    if overdue <= _REMEMBERED_BLOCKS_PAST_EXPIRY:
        return Outcome(TxStatus.EXPIRED)
    return Outcome(
        TxStatus.UNKNOWN, detail="it expired long ago, and two RPCs must have that history"
    )
