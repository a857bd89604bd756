"""Flood control for each player. It is in memory, since one process handles every update."""

import asyncio
from collections import Counter, OrderedDict, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from croupier.refusal import Refusal

WINDOW_SECONDS = 30
MOST_SLOW_UPDATES = 4


@dataclass
class RateWindow:
    """Begins with a player's first update since their last window ended."""

    ends_at: float
    updates: int = 0
    is_told: bool = False


class Flood:
    def __init__(self) -> None:
        self._windows: OrderedDict[object, RateWindow] = OrderedDict()
        self._slow: Counter[int] = Counter()
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    def count(self, sender: object, now: float) -> RateWindow:
        while self._windows and next(iter(self._windows.values())).ends_at <= now:
            self._windows.popitem(last=False)
        window = self._windows.setdefault(sender, RateWindow(now + WINDOW_SECONDS))
        window.updates += 1
        return window

    @asynccontextmanager
    async def turn_of(self, player: int) -> AsyncIterator[asyncio.Lock]:
        """A place among the player's updates that wait for a chain, and the lock they take."""
        if self._slow[player] >= MOST_SLOW_UPDATES:
            raise Refusal("still_working")
        self._slow[player] += 1
        try:
            yield self._turns[player]
        finally:
            self._slow[player] -= 1
            if not self._slow[player]:
                del self._slow[player], self._turns[player]
