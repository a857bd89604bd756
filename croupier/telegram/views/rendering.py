"""A rendered message, and what a renderer has to work with."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from aiogram.types import InlineKeyboardButton

from croupier.db.database import Sql
from croupier.messaging.outbox import OutboxMessage
from croupier.messaging.translator import Translator
from croupier.players.people import names_of
from croupier.seal import Seal
from croupier.settings import Settings
from croupier.telegram.views.explanations.view import Names

SUPERGROUP_IDS = -(10**12)


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class RenderedMessage:
    text: str
    buttons: Sequence[Sequence[InlineKeyboardButton]] = ()
    # At most one of these. `picture` names a game, whose result picture is meant.
    picture: str | None = None
    photo: File | None = None
    document: File | None = None
    # What to send if Telegram refuses a button's link, as it does some addresses.
    without_link: "RenderedMessage | None" = None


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
    # All that this message answers, itself first.
    merged: Sequence[OutboxMessage] = ()

    @property
    def facts(self) -> dict[str, Any]:
        return self.outgoing.facts

    @property
    def user_id(self) -> int:
        if self.outgoing.user_id is None:
            raise ValueError(f"{self.outgoing.kind} is a personal message")
        return self.outgoing.user_id

    async def names(self, user_ids: Iterable[int]) -> Names:
        missing = set(user_ids) - self.known_names.keys()
        return Names(self.known_names | (await names_of(self.sql, missing) if missing else {}))


# None means that the message has gone stale, and is dropped.
Renderer = Callable[[RenderContext], Awaitable[RenderedMessage | None]]


def message_link(chat_id: int, message_id: int) -> str | None:
    """Telegram has no link to a message in a basic group."""
    channel = SUPERGROUP_IDS - chat_id
    return f"https://t.me/c/{channel}/{message_id}" if channel > 0 else None
