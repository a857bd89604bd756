"""What delivery reads before a message and writes after it: one query each, shared under load."""

from dataclasses import dataclass
from datetime import datetime

import asyncpg

from croupier.db.database import Database, Tx
from croupier.games.moves import MessageRole
from croupier.messaging.outbox import QueuedMessage
from croupier.play.tables.store import StoredGame

CONTEXT = """
SELECT groups.telegram_id AS group_chat,
    coalesce((SELECT language FROM players WHERE id = letter.user_id), groups.language) AS language,
    groups.rules ->> 'quiet' = 'true' AND letter.user_id IS NULL AS quiet,
    games.*,
    (
        SELECT json_object_agg(id, name) FROM players WHERE id = ANY(ARRAY(
            SELECT json_array_elements_text(state -> 'roster')::bigint LIMIT 100
        ))
    ) AS names,
    ARRAY(
        SELECT (kind, role, message_id) FROM outbox
        WHERE game_id = letter.game_id AND message_id IS NOT NULL AND chat_id = groups.telegram_id
            AND letter.revises
        ORDER BY message_id DESC
    ) AS posted
FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::bool[])
    WITH ORDINALITY AS letter (group_id, user_id, game_id, revises, position)
LEFT JOIN LATERAL (SELECT * FROM groups WHERE id = letter.group_id LIMIT 1) groups ON true
LEFT JOIN LATERAL (SELECT * FROM games WHERE id = letter.game_id LIMIT 1) games ON true
ORDER BY position
"""
FINISH = """
UPDATE outbox SET done_at = now(),
    chat_id = ($3::bigint[])[array_position($2::bigint[], id)],
    message_id = ($4::bigint[])[array_position($2::bigint[], id)]
WHERE id = ANY($1::bigint[])
"""
# Losing this to a crash of Postgres only repeats a message, so it does not wait for the disk.
FINISH_LAZILY = f"WITH finished AS ({FINISH}) SELECT set_config('synchronous_commit', 'off', true)"


@dataclass(frozen=True)
class DeliveryContext:
    """Where a message goes and, if it is about a game, that game as it is now."""

    group_chat: int | None
    language: str | None
    # The message is for a group in quiet mode.
    quiet: bool
    stored: StoredGame | None
    names: dict[int, str]
    # The game's messages in the group, newest first: kind, role and ID.
    posted: list[tuple[str, str, int]]

    def live_message(self, kind: str) -> int | None:
        return next((id for posted, _, id in self.posted if posted == kind), None)


@dataclass(frozen=True)
class Delivered:
    """A call that Telegram counted. It has a message if one is now in the chat for good."""

    chat_id: int
    message_id: int | None = None
    date: datetime | None = None


# The messages that one message answered, with the one that was rendered first.
Outcome = tuple[list[QueuedMessage], Delivered | None]


async def delivery_context(database: Database, outgoing: QueuedMessage) -> DeliveryContext:
    row = await database.batched(_read, outgoing)
    stored = StoredGame.of(row) if row["state"] else None
    names = {int(id): name for id, name in (row["names"] or {}).items()}
    return DeliveryContext(
        row["group_chat"], row["language"], bool(row["quiet"]), stored, names, row["posted"]
    )


async def _read(database: Database, messages: list[QueuedMessage]) -> list[asyncpg.Record]:
    revising = (MessageRole.CARD, MessageRole.FRAME, MessageRole.CLEANUP)
    columns = [(x.group_id, x.user_id, x.game_id, x.role in revising) for x in messages]
    return await database.rows(CONTEXT, *zip(*columns, strict=True))


async def finish(tx: Tx, outcomes: list[Outcome]) -> None:
    await tx.write(FINISH, *_columns(outcomes))


async def finish_lazily(database: Database, outcomes: list[Outcome]) -> list[None]:
    await database.execute(FINISH_LAZILY, *_columns(outcomes))
    return [None] * len(outcomes)


def _columns(outcomes: list[Outcome]) -> list[list[int | None]]:
    sent = [(messages[0], sent) for messages, sent in outcomes if sent]
    return [
        [outgoing.id for messages, _ in outcomes for outgoing in messages],
        [outgoing.id for outgoing, _ in sent],
        [each.chat_id for _, each in sent],
        [each.message_id for _, each in sent],
    ]
