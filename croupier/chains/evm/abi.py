"""Call data, `Transfer` logs, and many reads in one call through Multicall3."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from eth_abi.abi import decode, encode
from eth_abi.exceptions import DecodingError
from eth_utils.crypto import keccak

from croupier.chains.evm.nodes import Json, Node, NodeError, Reverted, tag

MULTICALL3 = "0xcA11bde05977b3631167028862bE2a173976CA11"
ZERO = "0x" + "00" * 20
DEAD = "0x000000000000000000000000000000000000dEaD"
TRANSFER_TOPIC = "0x" + keccak(text="Transfer(address,address,uint256)").hex()
# Small enough for the gas and request size that public nodes allow a call.
READS_PER_CALL = 400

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
def _selector(signature: str) -> str:
    return "0x" + keccak(text=signature)[:4].hex()


def calldata(signature: str, *arguments: int | str) -> str:
    """For functions that take only numbers and addresses."""
    return _selector(signature) + "".join(word(argument)[2:] for argument in arguments)


def transfer_data(to: str, amount: int) -> str:
    return calldata("transfer(address,uint256)", to, amount)


def balance_read(token: str | None, address: str) -> Read:
    if token is None:
        return MULTICALL3, calldata("getEthBalance(address)", address)
    return token, calldata("balanceOf(address)", address)


def movement(log: Json) -> Movement | None:
    topics = log["topics"]
    if len(topics) != 3 or topics[0] != TRANSFER_TOPIC or len(log["data"]) != 66:
        return None
    sender, receiver = ("0x" + topic[-40:].lower() for topic in topics[1:])
    return Movement(log["address"].lower(), sender, receiver, int(log["data"], 16))


def as_number(answer: bytes | None) -> int | None:
    return int.from_bytes(answer[:32]) if answer and len(answer) >= 32 else None


async def read(node: Node, reads: Sequence[Read], block: int | str) -> list[bytes | None]:
    """What each read returns, or None where it reverts."""
    answers: list[bytes | None] = []
    for start in range(0, len(reads), READS_PER_CALL):
        results = await _aggregate(node, reads[start : start + READS_PER_CALL], block)
        answers += [answer if success else None for success, answer in results]
    return answers


async def read_numbers(node: Node, reads: Sequence[Read], block: int | str) -> list[int | None]:
    return [as_number(answer) for answer in await read(node, reads, block)]


async def balances(
    node: Node, token: str | None, addresses: Sequence[str], block: int | str
) -> list[int]:
    found = await read_numbers(node, [balance_read(token, each) for each in addresses], block)
    if None in found:
        raise NodeError(f"token {token} does not tell its balances")
    return [balance for balance in found if balance is not None]


async def _aggregate(node: Node, reads: Sequence[Read], block: int | str) -> Any:
    calls = [(bytes.fromhex(to[2:]), True, bytes.fromhex(data[2:])) for to, data in reads]
    data = _selector("aggregate3((address,bool,bytes)[])")
    data += encode(["(address,bool,bytes)[]"], [calls]).hex()
    try:
        answer = await node.answer("eth_call", {"to": MULTICALL3, "data": data}, tag(block))
        return decode(["(bool,bytes)[]"], bytes.fromhex(answer[2:]))[0]
    except (Reverted, DecodingError) as error:
        raise NodeError(f"Multicall3 failed: {error}") from None
