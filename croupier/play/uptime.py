"""Since when Croupier has been both hearing and answering players."""

import time

from sqlalchemy import Double
from sqlmodel import SQLModel, select

from croupier.db.columns import bigint, column
from croupier.db.database import Sql
from croupier.db.statements import upsert

INBOX_LOCK, OUTBOX_LOCK = "inbox", "outbox"
# A process that has only just started has yet to fetch what players sent meanwhile.
CATCH_UP_SECONDS = 1
# Telegram answers a poll every second or two, so a longer silence is an outage.
SILENCE_SECONDS = 5
NOTE_EVERY_SECONDS = 0.5

LOCKED_SINCE = """
SELECT extract(epoch FROM coalesce(backend_start, 'epoch'))::float
FROM pg_locks JOIN pg_stat_activity USING (pid)
WHERE locktype = 'advisory' AND granted AND datname = current_database()
    AND objid = hashtext($1)::oid
"""


class HearingTable(SQLModel, table=True):
    """One row: from when to when the bot has had every update without a break."""

    __tablename__ = "hearing"

    id: int = bigint(primary_key=True)
    since: float = column(Double)
    until: float = column(Double)


class Hearing:
    """For the bot that takes the updates."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql
        self._since = self._until = 0.0

    async def note(self, until: float) -> None:
        """Everything that was sent before `until` is stored."""
        if abs(until - self._until) > SILENCE_SECONDS:
            self._since = until
        if abs(until - self._until) >= NOTE_EVERY_SECONDS:
            await self._sql.execute(upsert(HearingTable, id=1, since=self._since, until=until))
            self._until = until


async def hearing_since(sql: Sql, until: float | None = None) -> float | None:
    """None unless the bot has heard all that was sent before `until`, or else until just now."""
    heard = await sql.scalar(select(HearingTable))
    if heard is None or heard.until < (until or time.time() - SILENCE_SECONDS):
        return None
    return heard.since + CATCH_UP_SECONDS


async def sending_since(sql: Sql) -> float | None:
    """None while no worker holds the outbox's lock."""
    started: float | None = await sql.value(LOCKED_SINCE, OUTBOX_LOCK)
    return None if started is None else started + CATCH_UP_SECONDS


async def up_since(sql: Sql, heard_until: float | None = None) -> float | None:
    hearing, sending = await hearing_since(sql, heard_until), await sending_since(sql)
    return None if hearing is None or sending is None else max(hearing, sending)
