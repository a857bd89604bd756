"""Flood control for each player. It is in memory, since one process handles every update."""

from collections import OrderedDict
from dataclasses import dataclass

SPELL_SECONDS = 30


@dataclass
class Spell:
    """Begins with a player's first update since their last spell ended."""

    ends_at: float
    updates: int = 0


class Flood:
    def __init__(self) -> None:
        self._spells: OrderedDict[object, Spell] = OrderedDict()

    def count(self, sender: object, now: float) -> Spell:
        spells = self._spells
        while spells and next(iter(spells.values())).ends_at <= now:
            spells.popitem(last=False)
        spell = spells.setdefault(sender, Spell(now + SPELL_SECONDS))
        spell.updates += 1
        return spell
