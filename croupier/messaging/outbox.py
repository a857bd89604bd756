"""Messages to be sent, committed with the change that they report.

A message holds facts, and is rendered when it is sent. Its kind names a renderer, or else a text
in the catalogue.
"""

from datetime import datetime
from enum import StrEnum
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json
from sqlalchemy import Index, literal_column
from sqlmodel import SQLModel

from croupier.db.columns import bigint, created, document, moment, text
from croupier.db.database import Tx
from croupier.games.moves import MessageRole

CHANNEL = "outbox"
ADD = """
INSERT INTO outbox (kind, facts, role, user_id, group_id, game_id, route, key)
SELECT kind, facts, role, user_id, group_id, game_id, route, key
FROM unnest($1::text[]) letter, json_populate_record(NULL::outbox, letter::json)
ON CONFLICT DO NOTHING
"""


class Fallback(StrEnum):
    """What the group sees when a personal message cannot reach its player."""

    NOTHING = "nothing"
    LINK = "link"  # A link to the private chat, for what the group must not read.
    SAME = "same"


class Route(BaseModel):
    topic: int | None = None
    reply_to: int | None = None
    # Whether to try an ephemeral message in the group first, and what entitles the bot to one.
    whisper: bool = False
    press_id: str | None = None
    ephemeral_reply_to: int | None = None
    # A message in the private chat that this one takes the place of.
    edits: int | None = None
    fallback: Fallback = Fallback.NOTHING
    # The command that the fallback's link runs.
    link_command: str = "start"


class OutboxMessage(SQLModel):
    """For a player if it has a `user_id`, and otherwise for the whole group."""

    kind: str = text()
    facts: dict[str, Any] = document(default={})
    role: MessageRole = text(default=MessageRole.REPLY)
    user_id: int | None = bigint(default=None)
    group_id: int | None = bigint(default=None)
    game_id: str | None = text(default=None)
    route: Route = document(default=Route())
    # Needed only where the transaction that sends the message can be repeated.
    key: str | None = text(default=None)


class QueuedMessage(OutboxMessage):
    id: int = bigint(primary_key=True)
    created_at: datetime = created()
    done_at: datetime | None = moment(default=None)
    # Where it was sent and as which message. Both are empty if it was dropped.
    chat_id: int | None = bigint(default=None)
    message_id: int | None = bigint(default=None)


class OutboxTable(QueuedMessage, table=True):
    __tablename__ = "outbox"
    __table_args__ = (
        Index("outbox_pending", "id", postgresql_where=literal_column("done_at IS NULL")),
        Index("outbox_done", "done_at", postgresql_where=literal_column("done_at IS NOT NULL")),
        Index("outbox_game", "game_id", postgresql_where=literal_column("message_id IS NOT NULL")),
        Index("outbox_key", "key", unique=True, postgresql_where=literal_column("key IS NOT NULL")),
    )


async def send(tx: Tx, *messages: OutboxMessage) -> None:
    for outgoing in messages:
        tx.add(ADD, to_json(outgoing).decode())
    tx.channels.add(CHANNEL)


async def tell(tx: Tx, user_id: int, kind: str, /, **facts: object) -> None:
    """Writes to a player's private chat."""
    await send(tx, OutboxMessage(kind=kind, facts=facts, user_id=user_id))
