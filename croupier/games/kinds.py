"""The games on offer. Each has modules of its name: its rules, its workflow and its card."""

from functools import cache
from importlib import import_module
from typing import Any

from croupier.games.game import Game

KINDS = ("dice", "target", "survivor", "ruglette")

AnyGame = Game[Any]


@cache
def rules_of(kind: str) -> type[AnyGame]:
    rules: type[AnyGame] = import_module(f"croupier.games.{kind}").RULES
    return rules


def bare_id(typed: str) -> str:
    """A game's ID as people quote it: in any case, and with stray punctuation."""
    return typed.strip("#.,:`'\"").lower()


def possible_ids(typed: str) -> list[str]:
    """The game's name may be left out too."""
    name = bare_id(typed)
    return [name, *(f"{kind}-{name}" for kind in KINDS)]
