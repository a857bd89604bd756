"""What delivery reads before a letter and writes after it: one query each, shared under load."""

from dataclasses import dataclass
from datetime import datetime

import asyncpg

from croupier.db.database import Database, Tx
from croupier.games.moves import Role
from croupier.messaging.outbox import StoredLetter
from croupier.play.tables.store import Table

CIRCUMSTANCES = """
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
class Circumstances:
    """Where a letter goes and, if it is about a game, that game as it is now."""

    group_chat: int | None
    language: str | None
    # The letter is for a group in quiet mode.
    quiet: bool
    table: Table | None
    names: dict[int, str]
    # The game's messages in the group, newest first: kind, role and ID.
    posted: list[tuple[str, str, int]]

    def live_message(self, kind: str) -> int | None:
        return next((id for posted, _, id in self.posted if posted == kind), None)


@dataclass(frozen=True)
class Sent:
    """A call that Telegram counted. It has a message if one is now in the chat for good."""

    chat_id: int
    message_id: int | None = None
    date: datetime | None = None


# The letters that one message answered, with the one that was worded first.
Outcome = tuple[list[StoredLetter], Sent | None]


async def circumstances_of(database: Database, letter: StoredLetter) -> Circumstances:
    row = await database.together(_read, letter)
    table = Table.of(row) if row["state"] else None
    names = {int(id): name for id, name in (row["names"] or {}).items()}
    return Circumstances(
        row["group_chat"], row["language"], bool(row["quiet"]), table, names, row["posted"]
    )


async def _read(database: Database, letters: list[StoredLetter]) -> list[asyncpg.Record]:
    revising = (Role.CARD, Role.FRAME, Role.CLEANUP)
    columns = [(x.group_id, x.user_id, x.game_id, x.role in revising) for x in letters]
    return await database.rows(CIRCUMSTANCES, *zip(*columns, strict=True))


async def finish(tx: Tx, outcomes: list[Outcome]) -> None:
    await tx.write(FINISH, *_columns(outcomes))


async def finish_lazily(database: Database, outcomes: list[Outcome]) -> list[None]:
    await database.execute(FINISH_LAZILY, *_columns(outcomes))
    return [None] * len(outcomes)


def _columns(outcomes: list[Outcome]) -> list[list[int | None]]:
    sent = [(letters[0], sent) for letters, sent in outcomes if sent]
    return [
        [letter.id for letters, _ in outcomes for letter in letters],
        [letter.id for letter, _ in sent],
        [each.chat_id for _, each in sent],
        [each.message_id for _, each in sent],
    ]
