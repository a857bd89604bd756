"""How a module offers its commands, buttons and renderers."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from croupier.telegram.context import HandlerContext, Request, Toast
from croupier.telegram.views.rendering import Renderer

if TYPE_CHECKING:
    from aiogram.types import Message

CommandHandler = Callable[[HandlerContext, Request], Awaitable[Toast | None]]
# Gets what follows the name in a button's data or in a deep link. Anyone can make that up.
Handler = Callable[[HandlerContext, str], Awaitable[Toast | None]]
# Sees a message that is no command, and says whether it took it.
Listener = Callable[[HandlerContext, "Message"], Awaitable[bool]]


@dataclass(frozen=True)
class Command:
    """The catalogue has its menu line as `menu.NAME`, and an example as `example.NAME`."""

    name: str
    handler: CommandHandler
    in_groups: bool = True
    in_private: bool = True
    # In a group, only its sender sees it, and the bot may answer in the same way.
    ephemeral: bool = False
    # Whether a deep link may run it. Anyone can make a link, so it must move no money.
    linkable: bool = False


@dataclass(frozen=True)
class Feature:
    commands: Sequence[Command] = ()
    buttons: Mapping[str, Handler] = field(default_factory=dict)
    links: Mapping[str, Handler] = field(default_factory=dict)
    listeners: Sequence[Listener] = ()
    renderers: Mapping[str, Renderer] = field(default_factory=dict)
