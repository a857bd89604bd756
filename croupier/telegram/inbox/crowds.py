"""A crowd's joins or guesses are handled side by side, and make their moves in their order."""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from croupier.telegram.inbox.models import Arrival

LARGEST_CROWD = 100


@dataclass(frozen=True)
class Place:
    """An update's place in its turn. It is left by making a move, or by ending without one."""

    ahead: Sequence["Place"] = ()
    left: asyncio.Event = field(default_factory=asyncio.Event)

    async def reach_the_front(self) -> None:
        for place in self.ahead:
            await place.left.wait()
        self.left.set()


def next_turn(lane: deque[Arrival]) -> list[tuple[Arrival, Place]]:
    """Takes one update off a chat's lane, or all at its head that are of one crowd."""
    arrivals = [lane.popleft()]
    if crowd := _crowd_of(arrivals[0]):
        while lane and len(arrivals) < LARGEST_CROWD and _crowd_of(lane[0]) == crowd:
            arrivals.append(lane.popleft())
    places: list[Place] = []
    for _ in arrivals:
        places.append(Place(tuple(places)))
    return list(zip(arrivals, places, strict=True))


def _crowd_of(arrival: Arrival) -> str | None:
    body = arrival.body or {}
    if (data := body.get("callback_query", {}).get("data") or "").startswith("join:"):
        return str(data)
    text = body.get("message", {}).get("text") or ""
    return "guess" if text.startswith(("/guess ", "/guess@")) else None
