"""What gas costs, what a replacement must offer, and the most that we pay."""

from dataclasses import dataclass

from croupier.chains.evm.abi import calldata, read_numbers
from croupier.chains.evm.nodes import Block, Json, Node, Reverted
from croupier.chains.interface import Cause, Refused
from croupier.settings.evm import EvmNetwork

GWEI = 10**9
OP_GAS_ORACLE = "0x420000000000000000000000000000000000000F"
# A transaction's size without its data, generously.
ENVELOPE_BYTES = 128


@dataclass(frozen=True)
class Price:
    """Wei for each unit of gas."""

    max_fee: int
    tip: int

    def bumped(self) -> "Price":
        """Nodes take a replacement only if both numbers rise by more than a tenth."""
        return Price(self.max_fee + self.max_fee // 8 + 1, self.tip + self.tip // 8 + 1)


def fee_cap(network: EvmNetwork, *, cancel: bool = False) -> int:
    """A cancellation has more room, so that a transaction at the cap can still be cancelled."""
    return int(network.max_fee_gwei * GWEI) * (2 if cancel else 1)


async def current_price(node: Node, head: Block, cap: int, replaced: Price | None = None) -> Price:
    base_fee = head.base_fee or 0
    least = replaced.bumped() if replaced else Price(0, 0)
    tip = max(await node.number("eth_maxPriorityFeePerGas"), least.tip)
    needed = max(base_fee + tip, least.max_fee)
    if needed > cap:
        raise Refused(
            Cause.FEE_TOO_HIGH, f"gas costs {needed / GWEI:g} gwei, and the cap is {cap / GWEI:g}"
        )
    # Twice the base fee outlasts several full blocks. What is not needed is not charged.
    return Price(max(needed, min(2 * base_fee + tip, cap)), tip)


async def quoted_price(node: Node, cap: int) -> int:
    """Above the cap a payout waits for fees to fall, and then pays the cap at most."""
    try:
        return (await current_price(node, await node.block("latest"), cap)).max_fee
    except Refused:
        return cap


async def estimate_gas(node: Node, call: Json, most: int | None, overrides: Json) -> int:
    """Estimates as if the sender had ample coin, so that the cost is known before it is there."""
    overrides = overrides | {call["from"]: {"balance": hex(2**200)}}
    try:
        gas = await node.number("eth_estimateGas", call, "latest", overrides)
    except Reverted as error:
        raise Refused(Cause.REJECTED, str(error)) from None
    if most is not None and gas > most:
        raise Refused(Cause.REJECTED, f"the transfer needs {gas} gas, and the limit is {most}")
    return gas


def with_margin(gas: int) -> int:
    """The state can change before the transaction is mined, and on Arbitrum so can the L1 cost."""
    return gas + gas // 4


async def rollup_fee(node: Node, data: str, gas: int) -> int:
    """What an OP Stack chain takes on top of gas. Elsewhere there is no oracle, and it is 0."""
    size = ENVELOPE_BYTES + len(data) // 2
    reads = [(OP_GAS_ORACLE, calldata("getL1FeeUpperBound(uint256)", size)), _operator_fee(gas)]
    return sum(fee or 0 for fee in await read_numbers(node, reads, "latest"))


async def fee_paid(node: Node, receipt: Json) -> int:
    gas = int(receipt["gasUsed"], 16)
    paid = gas * int(receipt["effectiveGasPrice"], 16) + int(receipt.get("l1Fee") or "0", 16)
    if receipt.get("operatorFeeScalar") is not None:
        paid += (await read_numbers(node, [_operator_fee(gas)], "latest"))[0] or 0
    return paid


def _operator_fee(gas: int) -> tuple[str, str]:
    return OP_GAS_ORACLE, calldata("getOperatorFee(uint256)", gas)
