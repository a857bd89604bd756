"""Flood control for each player. It is in memory, since one process handles every update."""

from collections import OrderedDict
from dataclasses import dataclass

WINDOW_SECONDS = 30


@dataclass
class RateWindow:
    """Begins with a player's first update since their last window ended."""

    ends_at: float
    updates: int = 0


class Flood:
    def __init__(self) -> None:
        self._windows: OrderedDict[object, RateWindow] = OrderedDict()

    def count(self, sender: object, now: float) -> RateWindow:
        while self._windows and next(iter(self._windows.values())).ends_at <= now:
            self._windows.popitem(last=False)
        window = self._windows.setdefault(sender, RateWindow(now + WINDOW_SECONDS))
        window.updates += 1
        return window
