"""What became of a nonce, judged over every transaction that we signed for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from croupier.chains.evm import fees
from croupier.chains.evm.abi import movement
from croupier.chains.evm.nodes import Json, Node, RpcError
from croupier.chains.evm.plan import Plan
from croupier.chains.interface import Outcome, Refused, Signed, TxStatus
from croupier.settings.evm import EvmNetwork


@dataclass(frozen=True)
class Landed:
    attempt: Signed
    receipt: Json

    @property
    def block(self) -> int:
        return int(self.receipt["blockNumber"], 16)

    @property
    def succeeded(self) -> bool:
        return bool(self.receipt["status"] == "0x1")


class NoReceipt(Enum):
    UNSPENT = auto()
    TAKEN = auto()  # A block shows a transaction with this nonce that is none of ours.
    MINED = auto()  # A block shows one of ours.
    UNTRACED = auto()


async def landing(node: Node, attempts: Sequence[Signed], block: int) -> Landed | NoReceipt:
    """How the attempts' nonce stood at a block."""
    sender, nonce = attempts[0].sender, attempts[0].nonce or 0
    if await node.nonce(sender, block) <= nonce:
        return NoReceipt.UNSPENT
    for attempt in reversed(attempts):
        if receipt := await node.request("eth_getTransactionReceipt", attempt.txid):
            landed = Landed(attempt, receipt)
            # A node can go on serving the receipt from a block that a reorg replaced.
            if (
                landed.block <= block
                and (await node.block(landed.block)).hash == receipt["blockHash"]
            ):
                return landed
    txid = await spender(node, sender, nonce, block)
    if txid is None:
        return NoReceipt.UNTRACED
    return NoReceipt.MINED if txid in {each.txid for each in attempts} else NoReceipt.TAKEN


async def spender(node: Node, sender: str, nonce: int, spent: int) -> str | None:
    """The transaction that spent a nonce, if the node still has the state to find its block.

    Only the transaction itself counts as proof: a missing receipt proves nothing.
    """
    unspent, step = 0, 1
    try:
        while spent - unspent > 1:
            # Backwards in growing steps, to stay within recent state, and then by halves.
            probe = max(spent - step, (unspent + spent) // 2)
            if await node.nonce(sender, probe) > nonce:
                spent, step = probe, step * 2
            else:
                unspent = probe
        block = await node.answer("eth_getBlockByNumber", hex(spent), True)
    except RpcError:
        return None
    for each in block["transactions"]:
        if each["from"].lower() == sender.lower() and int(each["nonce"], 16) == nonce:
            return str(each["hash"])
    return None


async def outcome(node: Node, attempts: Sequence[Signed], network: EvmNetwork) -> Outcome:
    final = (await node.block("finalized")).number
    match await landing(node, attempts, final):
        case Landed() as landed:
            return replace(_judge(landed), height=landed.block)
        case NoReceipt.UNSPENT:
            return replace(await _waiting(node, attempts[-1], network), height=final)
        case NoReceipt.TAKEN:
            return Outcome(
                TxStatus.EXPIRED, detail="another transaction from our key took the nonce"
            )
        case NoReceipt.MINED:
            node.rest()
            return Outcome(TxStatus.PENDING, detail="mined, but the node has no receipt yet")
        case NoReceipt.UNTRACED:
            return Outcome(
                TxStatus.UNKNOWN, detail="the nonce is spent, and no receipt can be found"
            )


def _judge(landed: Landed) -> Outcome:
    plan, txid = Plan.of(landed.attempt), landed.attempt.txid
    if plan.cancels:
        return Outcome(TxStatus.FAILED, txid, "cancelled")
    if not landed.succeeded:
        return Outcome(TxStatus.FAILED, txid, "the transaction reverted")
    logs = landed.receipt["logs"]
    # What `transfer` returns cannot be trusted either way, so the log decides.
    if plan.expected is None or plan.expected in map(movement, logs):
        return Outcome(TxStatus.DONE, txid)
    if not logs:
        return Outcome(TxStatus.FAILED, txid, "the token declined the transfer without reverting")
    return Outcome(
        TxStatus.UNKNOWN, txid, "the token logged something other than the transfer asked"
    )


async def _waiting(node: Node, newest: Signed, network: EvmNetwork) -> Outcome:
    plan, nonce = Plan.of(newest), newest.nonce or 0
    head = await node.block("latest")
    next_nonce = await node.nonce(newest.sender, head.number)
    if next_nonce > nonce:
        return Outcome(TxStatus.PENDING, detail="mined, and not final yet", mined=True)
    outbid = plan.price.max_fee < (head.base_fee or 0)
    # A higher fee does nothing for one that waits behind an earlier nonce.
    overdue = next_nonce == nonce and head.time - plan.time >= network.stuck_seconds
    if not (outbid or overdue):
        return Outcome(TxStatus.PENDING)
    try:
        await fees.current_price(node, head, fees.fee_cap(network, cancel=plan.cancels), plan.price)
    except Refused as refusal:
        return Outcome(TxStatus.PENDING, detail=refusal.detail)
    return Outcome(TxStatus.STUCK)
