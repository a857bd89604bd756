"""The calls that play a round, and which of them time has made due."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

from eth_utils.address import to_checksum_address

from croupier.chains.contracts import code
from croupier.chains.interface import Call
from croupier.drand import BeaconUnavailable, Drand
from croupier.games.onchain.round import ONCHAIN_KINDS, Deployment, Kind
from croupier.games.onchain.ruglette import id_of
from croupier.games.onchain.survivor import OVERDUE_SECONDS, SurvivorRound
from croupier.games.proofs.onchain import AnyRound

JOIN, PUSH = "join", "push"
# Rounded up from `bench.gas`. A seat's payment allows for a wallet that burns all it is given.
ELIMINATION_GAS, DRAW_GAS, PUSH_GAS, PAYMENT_GAS = 190_000, 260_000, 60_000, 110_000


@dataclass(frozen=True)
class Step:
    """Two steps of one name would do the same thing, so only one should be on its way."""

    name: str
    call: Call


def step(name: str, deployment: Deployment, function: str, *arguments: Any, value: int = 0) -> Step:
    data = code.call_data(deployment.kind, function, *arguments)
    return Step(name, Call(deployment.address, data, value))


def join(state: AnyRound, seat: str) -> Step:
    return step(JOIN, state.deployment, "joinFor", state.id, seat, value=state.fee)


def sponsored_seat(data: bytes, value: int) -> tuple[int, str] | None:
    """The round and the address that a call seats, if it is a sponsor's join."""
    for kind, function in product(ONCHAIN_KINDS, ("joinFor", "createRoomFor")):
        if given := code.arguments_in(kind, function, data):
            seat = to_checksum_address(given["player"])
            if "roundId" in given:
                return given["roundId"], seat
            return id_of(seat, value, given["seats"], given["losers"], given["deadline"]), seat
    return None


def most_keeper_gas(kind: Kind, seats: int) -> int:
    """For a full round in which the keeper has to take every step, one at a time."""
    if kind == "survivor":
        return seats * ELIMINATION_GAS
    return DRAW_GAS + PUSH_GAS + seats * PAYMENT_GAS


def push(state: AnyRound, players: Sequence[str]) -> Step:
    whom = players if isinstance(state, SurvivorRound) else state.id
    return step(PUSH, state.deployment, "pushPayouts", whom)


def next_elimination(state: SurvivorRound) -> str:
    return f"elimination {len(state.eliminations) + 1}"


def payment_link(state: AnyRound) -> str:
    """A join from one's own wallet, as an EIP-681 request."""
    deployment = state.deployment
    which = "" if isinstance(state, SurvivorRound) else f"uint256={state.id}&"
    return f"ethereum:{deployment.address}@{deployment.chain_id}/joinGame?{which}value={state.fee}"


async def signatures(drand: Drand, state: AnyRound, rounds: Sequence[int]) -> list[bytes]:
    """Verified, since a malformed point would burn all the gas. As many as are to be had."""
    found = []
    with suppress(BeaconUnavailable):
        for number in rounds:
            found.append(code.uncompressed(await drand.signature(state.deployment.beacon, number)))
    return found


def anyones_turn_at(state: AnyRound) -> int:
    """When anyone may next move a live round on."""
    if not state.will_play:
        return state.cancel_at
    if isinstance(state, SurvivorRound):
        return state.next_due_at + OVERDUE_SECONDS
    return state.draw_at


async def anyones_step(drand: Drand, state: AnyRound, now: int) -> Step | None:
    """For a live round. It is cancelled only if there is no beacon to play it on with."""
    if now < anyones_turn_at(state):
        return None
    if state.will_play and isinstance(state, SurvivorRound):
        if beacons := await signatures(drand, state, state.beacons_for(None, now)):
            name = next_elimination(state)
            return step(name, state.deployment, "eliminateOverdue", state.id, beacons)
    elif state.will_play and (beacons := await signatures(drand, state, [state.first_beacon])):
        return step("draw", state.deployment, "draw", state.id, *beacons)
    if now < state.cancel_at:
        return None
    return step("cancel", state.deployment, "cancelRound", state.id)
