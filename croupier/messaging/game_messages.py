"""The messages that Telegram has taken about each game: cards, prompts and results."""

from datetime import datetime

from sqlalchemy import Index, literal_column
from sqlmodel import SQLModel

from croupier.db.columns import bigint, moment, text
from croupier.db.database import Sql
from croupier.games.moves import MessageRole

# Part of a statement whose `sent` are outbox rows, so that it costs no round trip of its own.
# The result of an on-chain round names the round in its facts.
RECORD = """
INSERT INTO game_messages (id, game_id, group_id, chat_id, message_id, kind, role, sent_at)
SELECT id, coalesce(game_id, facts ->> 'round'), group_id, chat_id, message_id, kind, role, done_at
FROM sent WHERE message_id IS NOT NULL AND (game_id IS NOT NULL OR role = 'result')
ON CONFLICT (id) DO UPDATE SET chat_id = excluded.chat_id, message_id = excluded.message_id
"""
# Likewise an expression, for the query that the sender makes anyway. Newest first.
IN_CHAT = """
ARRAY(
    SELECT (kind, role, message_id) FROM game_messages
    WHERE game_id = {game_id} AND chat_id = {chat_id} ORDER BY message_id DESC
)
"""
CARD_OR_RESULT = """
SELECT message_id FROM game_messages
WHERE game_id = $1 AND chat_id = $2 AND role IN ('card', 'result') ORDER BY id DESC LIMIT 1
"""
CARD = """
SELECT chat_id, message_id FROM game_messages
WHERE game_id = $1 AND group_id = $2 AND role = 'card' ORDER BY id DESC LIMIT 1
"""
LATEST_RESULT = """
SELECT game_id FROM game_messages WHERE group_id = $1 AND role = 'result' ORDER BY id DESC LIMIT 1
"""


class GameMessageTable(SQLModel, table=True):
    __tablename__ = "game_messages"
    __table_args__ = (
        Index(
            "game_messages_results",
            "group_id",
            "id",
            postgresql_where=literal_column("role = 'result'"),
        ),
    )

    id: int = bigint(primary_key=True)  # As it was in the outbox.
    game_id: str = text(index=True)  # Or an on-chain round's.
    group_id: int | None = bigint(default=None)
    chat_id: int = bigint()
    message_id: int = bigint()
    kind: str = text()
    role: MessageRole = text()
    sent_at: datetime = moment(index=True)


async def newest_card_or_result(sql: Sql, game_id: str, chat_id: int) -> int | None:
    message_id: int | None = await sql.value(CARD_OR_RESULT, game_id, chat_id)
    return message_id


async def newest_card(sql: Sql, game_id: str, group_id: int) -> tuple[int, int] | None:
    """Its chat and its message."""
    row = await sql.row(CARD, game_id, group_id)
    return (row["chat_id"], row["message_id"]) if row else None


async def game_of_latest_result(sql: Sql, group_id: int) -> str | None:
    game_id: str | None = await sql.value(LATEST_RESULT, group_id)
    return game_id


async def move_to_group(sql: Sql, old_id: int, new_id: int) -> None:
    await sql.execute("UPDATE game_messages SET group_id = $2 WHERE group_id = $1", old_id, new_id)


async def delete_old(sql: Sql) -> None:
    """Telegram lets a bot delete a message for two days."""
    await sql.execute("DELETE FROM game_messages WHERE sent_at < now() - interval '3 days'")
