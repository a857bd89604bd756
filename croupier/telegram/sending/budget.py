"""Telegram's rate limits, kept so that an urgent message never finds the budget spent."""

import asyncio
from collections import deque
from enum import IntEnum


class Priority(IntEnum):
    URGENT = 0
    NOTICE = 1
    REPLY = 2
    SPARE = 3


class Window:
    """At most `limit` sends in any `seconds`, with room left for one more every `gap`.

    A plain window would allow a burst and then a long silence. This one lets a send through only
    if sends at the pace of `gap` could follow it for ever.
    """

    def __init__(self, limit: int, seconds: float, gap: float = 0) -> None:
        self._limit = limit
        self._seconds = seconds
        self._gap = gap
        self._sent: deque[float] = deque(maxlen=limit)

    def free_at(self, reserve: int = 0) -> float:
        """When a send may go that must leave `reserve` more for others."""
        room = self._limit - reserve
        return max(
            (
                sent + self._seconds - self._gap * max(room - newer, 0)
                for newer, sent in enumerate(reversed(self._sent), start=1)
                if self._gap or newer >= room
            ),
            default=0,
        )

    def spend(self, at: float) -> None:
        self._sent.append(at)


class ChatBudget:
    """The lower a message's priority, the more of the minute it must leave to others."""

    def __init__(self, is_group: bool) -> None:
        self._burst = Window(3, 3)
        self._minute = Window(20, 60.5, gap=4) if is_group else None

    def free_at(self, priority: Priority) -> float:
        minute = self._minute.free_at(reserve=priority) if self._minute else 0
        return max(minute, self._burst.free_at(0 if priority <= Priority.REPLY else 1))

    def spend(self, at: float) -> None:
        self._burst.spend(at)
        if self._minute:
            self._minute.spend(at)


class BotBudget:
    """A send holds its place from its start until a second after its end.

    Telegram counts it somewhere in between, so however calls are delayed, it never sees more
    than the limit in one second.
    """

    LIMIT = 30
    # How many places each kind may hold or wait for, so that none can crowd another out.
    SHARES = {"games": 28, "groups": 8, "people": 20}

    def __init__(self) -> None:
        self._all = asyncio.Semaphore(self.LIMIT)
        self._shares = {name: asyncio.Semaphore(size) for name, size in self.SHARES.items()}

    @staticmethod
    def share_of(priority: Priority, is_group: bool) -> str:
        if is_group:
            return "games" if priority <= Priority.NOTICE else "groups"
        return "people"

    async def take(self, share: str) -> None:
        await self._shares[share].acquire()
        await self._all.acquire()

    def give_back(self, share: str, used: bool) -> None:
        for places in (self._all, self._shares[share]):
            asyncio.get_running_loop().call_later(1 if used else 0, places.release)
