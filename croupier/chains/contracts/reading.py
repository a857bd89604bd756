"""Reads a deployment and its rounds from a node."""

from typing import Any

from croupier.chains.contracts import code
from croupier.chains.evm.abi import calldata, read_numbers, word
from croupier.chains.evm.endpoint import NodeError
from croupier.chains.evm.logs import follow_logs
from croupier.chains.evm.nodes import Node, Reverted, tag
from croupier.games.onchain.round import LIVE, Deployment, Event
from croupier.games.proofs.onchain import AnyRound


async def view(
    node: Node, deployment: Deployment, function: str, *arguments: Any, block: int | str = "latest"
) -> Any:
    data = code.call_data(deployment.kind, function, *arguments)
    try:
        answer = await node.answer(
            "eth_call", {"to": deployment.address, "data": "0x" + data.hex()}, tag(block)
        )
    except Reverted as error:
        raise NodeError(f"{function}: {error}") from None
    if answer == "0x":
        raise NodeError(f"there is no contract at {deployment.address}")
    return code.returned(deployment.kind, function, len(arguments), bytes.fromhex(answer[2:]))


async def live_survivor_round(node: Node, deployment: Deployment) -> tuple[int, bool]:
    """The number of the round to join, and whether it is open already.

    Opening a round cancels one that has expired or stalled, so that one counts as over.
    """
    number = await view(node, deployment, "currentRound")
    last = await view(node, deployment, "getRound", number)
    stalls_at = max(last["deadline"], last["eliminatedAt"]) + deployment.stall_seconds
    ends_at = last["deadline"] if last["entries"] < 2 else stalls_at
    expired = ends_at <= (await node.block("latest")).time
    return (number, True) if last["stage"] == LIVE and not expired else (number + 1, False)


async def owed_for_good(node: Node, state: AnyRound) -> list[str]:
    """The round's players whom a push would pay, at the final block."""
    deployment = state.deployment
    if deployment.kind == "ruglette":
        amounts = await view(node, deployment, "unpushed", state.id, block="finalized")
    else:
        reads = [(deployment.address, calldata("owed(address)", each)) for each in state.roster]
        amounts = await read_numbers(node, reads, await node.block("finalized"))
    return [player for player, amount in zip(state.roster, amounts, strict=False) if amount]


async def events_in(
    node: Node, deployment: Deployment, round_id: int, blocks: range
) -> list[Event]:
    """All of them, in the chain's order."""
    topics = [code.round_topics(deployment.kind), word(round_id)]
    logs = await follow_logs(node, {"address": deployment.address, "topics": topics}, blocks)
    return [code.event_of(deployment.kind, log) for log in logs]


async def first_block_from(node: Node, time: int) -> int:
    """The contracts keep times and not heights, since Arbitrum shows them another chain's."""
    low, high = 0, (await node.block("latest")).number
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if (await node.block(middle)).time < time else (low, middle)
    return low


async def whole_round(node: Node, deployment: Deployment, round_id: int) -> list[Event]:
    """Empty if the round was never opened."""
    state = await view(node, deployment, "getRound", round_id)
    if not state["stage"]:
        return []
    head = await node.block("latest")
    blocks = range(await first_block_from(node, state["openedAt"]), head.number + 1)
    events: list[Event] = []
    # An old round's events end long before the head.
    while blocks and not any(event.name in ("Finished", "Drawn", "Cancelled") for event in events):
        part = blocks[: node.log_blocks]
        events += await events_in(node, deployment, round_id, part)
        blocks = blocks[len(part) :]
    return events
