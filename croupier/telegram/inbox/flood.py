"""Flood control for each player. It is in memory, since one process handles every update."""

from collections import OrderedDict
from dataclasses import dataclass

WINDOW_SECONDS = 30


@dataclass
class RateWindow:
    """Begins with a player's first update since their last spell ended."""

    ends_at: float
    updates: int = 0


class Flood:
    def __init__(self) -> None:
        self._windows: OrderedDict[object, RateWindow] = OrderedDict()

    def count(self, sender: object, now: float) -> RateWindow:
        spells = self._windows
        while spells and next(iter(spells.values())).ends_at <= now:
            spells.popitem(last=False)
        window = spells.setdefault(sender, RateWindow(now + WINDOW_SECONDS))
        window.updates += 1
        return window
