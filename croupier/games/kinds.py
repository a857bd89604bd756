"""The games on offer. Each has a module of its name in `games`, `chat.cards` and `workflows`."""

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
