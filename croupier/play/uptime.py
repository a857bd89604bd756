"""Since when Croupier has been both hearing and answering players.

The bot holds one lock while it takes updates, and a worker another while it sends messages. So
Postgres knows, with no heartbeat.
"""

from croupier.db.database import Sql

INBOX_LOCK, OUTBOX_LOCK = "inbox", "outbox"
# A process that has only just started has yet to fetch what players sent meanwhile.
CATCH_UP_SECONDS = 1

UP_SINCE = """
SELECT extract(epoch FROM coalesce(max(backend_start), 'epoch'))::float
FROM pg_locks JOIN pg_stat_activity USING (pid)
WHERE locktype = 'advisory' AND granted AND datname = current_database()
    AND objid IN (SELECT hashtext(name)::oid FROM unnest($1::text[]) name)
HAVING count(*) = cardinality($1)
"""


async def up_since(sql: Sql, locks: tuple[str, ...] = (INBOX_LOCK, OUTBOX_LOCK)) -> float | None:
    """None while nobody holds one of the locks."""
    started: float | None = await sql.value(UP_SINCE, locks)
    return None if started is None else started + CATCH_UP_SECONDS
