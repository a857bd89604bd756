"""Call data, `Transfer` logs, and many reads in one call through Multicall3."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from eth_abi.abi import decode, encode
from eth_abi.exceptions import DecodingError
from eth_abi.grammar import parse
from eth_utils.abi import event_signature_to_log_topic, function_signature_to_4byte_selector
from eth_utils.hexadecimal import encode_hex

from croupier.chains.evm.endpoint import NodeError
from croupier.chains.evm.nodes import Block, Json, Node, Reverted, tag

MULTICALL3 = "0xcA11bde05977b3631167028862bE2a173976CA11"
ARB_SYS = "0x0000000000000000000000000000000000000064"
ZERO = "0x" + "00" * 20
DEAD = "0x000000000000000000000000000000000000dEaD"
TRANSFER_TOPIC = encode_hex(event_signature_to_log_topic("Transfer(address,address,uint256)"))
# Small enough for the gas and request size that public nodes allow a call.
READS_PER_CALL = 400

Latest = Literal["latest"]
Read = tuple[str, str]
"""A contract and the data to call it with."""


@dataclass(frozen=True)
class Movement:
    """One `Transfer` log. Addresses are in lower case."""

    token: str
    sender: str
    receiver: str
    amount: int


def word(value: int | str) -> str:
    """A number or an address, as 32 bytes of hex."""
    return f"0x{int(value, 16) if isinstance(value, str) else value:064x}"


@cache
def _function(signature: str) -> tuple[str, list[str]]:
    """Its selector and its parameters' types."""
    parameters = signature[signature.index("(") :]
    types = [] if parameters == "()" else parse(parameters).components
    selector = encode_hex(function_signature_to_4byte_selector(signature))
    return selector, [each.to_type_str() for each in types]


def calldata(signature: str, *arguments: object) -> str:
    selector, types = _function(signature)
    return selector + encode(types, arguments).hex()


def transfer_data(to: str, amount: int) -> str:
    return calldata("transfer(address,uint256)", to, amount)


def balance_read(token: str | None, address: str) -> Read:
    """This and `as_number` run for every address in a scan, which eth_abi makes 40% slower."""
    selector, _ = _function("balanceOf(address)" if token else "getEthBalance(address)")
    return token or MULTICALL3, selector + word(address)[2:]


def movement(log: Json) -> Movement | None:
    topics = log["topics"]
    if len(topics) != 3 or topics[0] != TRANSFER_TOPIC or len(log["data"]) != 66:
        return None
    sender, receiver = ("0x" + topic[-40:].lower() for topic in topics[1:])
    return Movement(log["address"].lower(), sender, receiver, int(log["data"], 16))


def as_number(answer: bytes | None) -> int | None:
    return int.from_bytes(answer[:32]) if answer and len(answer) >= 32 else None


async def read(node: Node, reads: Sequence[Read], block: Block | Latest) -> list[bytes | None]:
    """What each read returns, or None where it reverts."""
    answers: list[bytes | None] = []
    for start in range(0, len(reads), READS_PER_CALL):
        part = reads[start : start + READS_PER_CALL]
        if isinstance(block, Block):
            answers += await _read_at(node, part, block)
        else:
            answers += await _aggregate(node, part, block)
    return answers


async def read_numbers(
    node: Node, reads: Sequence[Read], block: Block | Latest
) -> list[int | None]:
    return [as_number(answer) for answer in await read(node, reads, block)]


async def balances(
    node: Node, token: str | None, addresses: Sequence[str], block: Block | Latest
) -> list[int]:
    found = await read_numbers(node, [balance_read(token, each) for each in addresses], block)
    if None in found:
        raise NodeError(f"token {token} does not tell its balances")
    return [balance for balance in found if balance is not None]


async def _read_at(node: Node, reads: Sequence[Read], block: Block) -> list[bytes | None]:
    """Nodes have answered for another block than was asked, so the call also reads its own."""
    # Arbitrum shows contracts its parent chain's height.
    if block.on_arbitrum:
        height = ARB_SYS, calldata("arbBlockNumber()")
    else:
        height = MULTICALL3, calldata("getBlockNumber()")
    *answers, ran_at = await _aggregate(node, [*reads, height], block.number)
    if as_number(ran_at) != block.number:
        raise NodeError(f"it read block {as_number(ran_at)} for block {block.number}")
    return answers


async def _aggregate(node: Node, reads: Sequence[Read], block: int | str) -> list[bytes | None]:
    calls = [(bytes.fromhex(to[2:]), True, bytes.fromhex(data[2:])) for to, data in reads]
    data = calldata("aggregate3((address,bool,bytes)[])", calls)
    try:
        answer = await node.answer("eth_call", {"to": MULTICALL3, "data": data}, tag(block))
        results = decode(["(bool,bytes)[]"], bytes.fromhex(answer[2:]))[0]
    except (Reverted, DecodingError) as error:
        raise NodeError(f"Multicall3 failed: {error}") from None
    return [answer if success else None for success, answer in results]
