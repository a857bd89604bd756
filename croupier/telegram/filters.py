"""Filters and flags for routers.

Write filters as coroutines: aiogram runs any other kind, `F` included, in a thread.
"""

from dataclasses import dataclass

from aiogram.filters import Filter
from aiogram.types import Message

from croupier.telegram.context import HandlerContext


@dataclass(frozen=True)
class Menu:
    """A command's `menu` flag. Its texts are `menu.NAME` and `example.NAME` in the catalogue."""

    in_groups: bool = True
    in_private: bool = True
    # In a group, only its sender sees it, and the bot may answer in the same way.
    ephemeral: bool = False
    # Whether a deep link may run it. Anyone can make a link, so it must move no money.
    linkable: bool = False


@dataclass
class DeepLink(Filter):
    """Follows `CommandStart`. It passes on the `argument` of a private `/start NAME_argument`."""

    name: str

    async def __call__(self, _: Message, ctx: HandlerContext) -> bool | dict[str, str]:
        if ctx.group or ctx.request is None:
            return False
        name, __, argument = ctx.request.words[0].partition("_")
        return name == self.name and {"argument": argument}
