"""A rendered message, and what a renderer has to work with."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from croupier.db.database import Sql
from croupier.messaging.outbox import OutboxMessage
from croupier.messaging.translator import LONGEST_NAME, Translator, mention
from croupier.players.people import names_of
from croupier.seal import Seal
from croupier.settings import Settings

SUPERGROUP_IDS = -(10**12)


@dataclass(frozen=True)
class Button:
    """Has one of `data`, `url` and `copy`. Data is a handler's name, a colon and its argument."""

    label: str
    data: str | None = None
    url: str | None = None
    copy: str | None = None
    style: str | None = None


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class RenderedMessage:
    text: str
    buttons: Sequence[Sequence[Button]] = ()
    # At most one of these. `picture` names a game, whose result picture is meant.
    picture: str | None = None
    photo: File | None = None
    document: File | None = None
    # What to send if Telegram refuses a button's link, as it does some addresses.
    without_link: "RenderedMessage | None" = None


class Names:
    def __init__(self, names: dict[int, str]) -> None:
        self._names = names

    def __call__(self, user_id: int) -> str:
        return self._names.get(user_id, str(user_id))[:LONGEST_NAME]

    def mention(self, user_id: int) -> Markup:
        return mention(user_id, self(user_id))


@dataclass(frozen=True)
class RenderContext:
    """A message that is about to be sent."""

    outgoing: OutboxMessage
    tr: Translator
    sql: Sql
    settings: Settings
    seal: Seal
    bot_username: str
    known_names: dict[int, str] = field(default_factory=dict)

    @property
    def facts(self) -> dict[str, Any]:
        return self.outgoing.facts

    @property
    def user_id(self) -> int:
        if self.outgoing.user_id is None:
            raise ValueError(f"{self.outgoing.kind} is a personal letter")
        return self.outgoing.user_id

    async def names(self, user_ids: Iterable[int]) -> Names:
        missing = set(user_ids) - self.known_names.keys()
        return Names(self.known_names | (await names_of(self.sql, missing) if missing else {}))


# None means that the message has gone stale, and is dropped.
Renderer = Callable[[RenderContext], Awaitable[RenderedMessage | None]]


def deep_link(bot_username: str, payload: str) -> str:
    """Opens the private chat, where it sends `/start payload`."""
    return f"https://t.me/{bot_username}?start={payload}"


def message_link(chat_id: int, message_id: int) -> str | None:
    """Telegram has no link to a message in a basic group."""
    channel = SUPERGROUP_IDS - chat_id
    return f"https://t.me/c/{channel}/{message_id}" if channel > 0 else None
