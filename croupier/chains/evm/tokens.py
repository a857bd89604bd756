"""Learns how a token behaves by trying it in a simulation, which costs and changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from eth_abi.abi import decode
from eth_abi.exceptions import DecodingError
from eth_utils.address import to_checksum_address
from eth_utils.crypto import keccak

from croupier.chains.evm.abi import (
    ZERO,
    Movement,
    as_number,
    balance_read,
    calldata,
    movement,
    read,
    transfer_data,
    word,
)
from croupier.chains.evm.nodes import Block, Json, Node, Reverted
from croupier.chains.interface import Cause, Refused, Token, TokenReport

# Two addresses that nobody has the key to, and that no token has heard of.
HOLDER = to_checksum_address(keccak(text="croupier holder")[:20])
STRANGER = to_checksum_address(keccak(text="croupier stranger")[:20])
MAX_DECIMALS = 24
MAX_SLOTS_TRIED = 32
# Their calls must fit the gas of one block.
HOLDERS_PER_SIMULATION = 100


@dataclass(frozen=True)
class Trial:
    """What a call did to its sender's balance and to `STRANGER`'s."""

    succeeded: bool
    spent: int
    received: int
    logged: list[Movement | None]


async def inspect(node: Node, address: str) -> TokenReport:
    reads = [(address, calldata(name)) for name in ("decimals()", "totalSupply()", "symbol()")]
    answers = await read(node, [*reads, (address, calldata("paused()"))], "latest")
    decimals, supply = as_number(answers[0]), as_number(answers[1])
    if decimals is None or supply is None:
        raise Refused(
            Cause.NOT_A_TOKEN, "there is no ERC-20 contract at this address on this chain"
        )
    if decimals > MAX_DECIMALS:
        raise Refused(Cause.UNSAFE_TOKEN, f"it has {decimals} decimals; the most is {MAX_DECIMALS}")
    # Large and odd, so that the smallest fee or any rounding shows.
    await _try_a_transfer(node, address, max(10**decimals, 10**6) + 7)
    warnings = []
    if as_number(answers[3]) is not None:
        warnings.append("Its issuer can pause transfers.")
    if len(await _storage_behind_a_balance(node, address)) > 1:
        warnings.append("It runs another contract's code, which its issuer can probably replace.")
    return TokenReport(Token(address, decimals), tuple(warnings), symbol=_symbol(answers[2]))


async def _try_a_transfer(node: Node, token: str, amount: int) -> None:
    funded = await holding(node, token, amount)
    trial = await _trial(node, token, HOLDER, transfer_data(STRANGER, amount), funded)
    if not trial.succeeded or not trial.spent:
        reason = "an ordinary holder cannot transfer it"
    elif (trial.spent, trial.received) != (amount, amount):
        reason = (
            f"it has a transfer fee or rounds: sending {amount} base units "
            f"took {trial.spent} and delivered {trial.received}"
        )
    elif Movement(token.lower(), HOLDER.lower(), STRANGER.lower(), amount) not in trial.logged:
        reason = "it does not log its transfers, so a payout could not be confirmed"
    else:
        return
    raise Refused(Cause.UNSAFE_TOKEN, reason)


async def holding(node: Node, token: str, amount: int) -> Json:
    """State overrides under which `HOLDER` has `amount` of the token."""
    listed = await _storage_behind_a_balance(node, token)
    slots = [(entry["address"], slot) for entry in listed for slot in entry["storageKeys"]]
    for contract, slot in slots[:MAX_SLOTS_TRIED]:
        overrides = {contract: {"stateDiff": {slot: word(amount)}}}
        try:
            balance = await node.answer(
                "eth_call", _balance_call(token, HOLDER), "latest", overrides
            )
        except Reverted:
            continue
        if balance == word(amount):
            return overrides
    raise Refused(
        Cause.UNSAFE_TOKEN,
        "its balances are computed, as a rebasing token's are, and can change without a transfer",
    )


async def can_burn(node: Node, token: str, owner: str, amount: int) -> bool:
    """Judged by the effect, because a fallback function makes any call seem to work."""
    trial = await _trial(node, token, owner, calldata("burn(uint256)", amount), {})
    burned = Movement(token.lower(), owner.lower(), ZERO, amount)
    return trial.succeeded and trial.spent == amount and burned in trial.logged


async def is_blocked(node: Node, token: str, holder: str, block: Block) -> bool:
    """Whether the issuer stops one who holds the token at that block from moving it."""
    try:
        await node.answer("eth_call", _least_transfer(token, holder), hex(block.number))
    except Reverted:
        return True
    return False


async def blocked_among(node: Node, token: str | None, holders: Sequence[str]) -> set[str]:
    """Those that hold the token now and cannot move it. It tries many in one request."""
    blocked: set[str] = set()
    if token is None:
        return blocked
    for start in range(0, len(holders), HOLDERS_PER_SIMULATION):
        part = holders[start : start + HOLDERS_PER_SIMULATION]
        calls = [
            call
            for holder in part
            for call in (_balance_call(token, holder), _least_transfer(token, holder))
        ]
        results = await _simulate(node, calls, {})
        for holder, look, transfer in zip(part, results[::2], results[1::2], strict=True):
            if _number(look) and transfer["status"] != "0x1":
                blocked.add(holder)
    return blocked


def _least_transfer(token: str, holder: str) -> Json:
    return {"from": holder, "to": token, "data": transfer_data(STRANGER, 1)}


async def _simulate(node: Node, calls: list[Json], overrides: Json) -> list[Json]:
    simulation = {"blockStateCalls": [{"stateOverrides": overrides, "calls": calls}]}
    return list((await node.answer("eth_simulateV1", simulation, "latest"))[0]["calls"])


def _number(result: Json) -> int:
    return as_number(bytes.fromhex(result["returnData"][2:])) or 0


async def _trial(node: Node, token: str, sender: str, data: str, overrides: Json) -> Trial:
    looks = [_balance_call(token, sender), _balance_call(token, STRANGER)]
    calls = [*looks, {"from": sender, "to": token, "data": data}, *looks]
    results = await _simulate(node, calls, overrides)
    call = results.pop(2)
    had, stranger_had, has, stranger_has = map(_number, results)
    logged = [movement(log) for log in call["logs"] or []]
    return Trial(call["status"] == "0x1", had - has, stranger_has - stranger_had, logged)


async def _storage_behind_a_balance(node: Node, token: str) -> list[Json]:
    """The contracts and slots that `balanceOf` reads."""
    answer = await node.answer("eth_createAccessList", _balance_call(token, HOLDER), "latest")
    return list(answer["accessList"])


def _balance_call(token: str, address: str) -> Json:
    return {"to": token, "data": balance_read(token, address)[1]}


def _symbol(answer: bytes | None) -> str | None:
    raw = answer or b""
    try:
        # Some early tokens return 32 padded bytes.
        raw = raw if len(raw) == 32 else decode(["bytes"], raw)[0]
    except (DecodingError, OverflowError):
        return None
    text = "".join(filter(str.isprintable, raw.decode(errors="ignore")))
    return text.strip()[:32] or None
