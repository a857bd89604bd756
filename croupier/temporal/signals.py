"""The one way that `croupier` reaches a workflow: a row, committed with the change it reports.

The worker's relay signals the workflow, starting it if it is not running. So a press never waits
for Temporal, and no crash can come between a change and its signal.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import JsonValue
from pydantic_core import to_json
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import SQLModel, func, select

from croupier.db.columns import bigint, document, moment, text
from croupier.db.database import Sql, Tx

CHANNEL = "wakeups"
SIGNAL = "wake"
ADD = """
INSERT INTO wakeups (workflow, workflow_id, payload, due_at)
SELECT workflow, workflow_id, payload::json, now() + make_interval(secs => seconds)
FROM unnest($1::text[], $2::text[], $3::text[], $4::float[])
    AS added (workflow, workflow_id, payload, seconds)
"""
# Several workers can relay at once. A crash rolls the deletion back, and the signal is repeated.
TAKE = """
WITH taken AS (
    DELETE FROM wakeups WHERE id = ANY(ARRAY(
        SELECT id FROM wakeups
        WHERE workflow_id = ANY(ARRAY(
            SELECT workflow_id FROM wakeups WHERE due_at <= now() ORDER BY due_at LIMIT $1
        ))
        FOR UPDATE SKIP LOCKED
    )) RETURNING *
)
SELECT DISTINCT ON (workflow_id) id, workflow, workflow_id, payload,
    bool_or(payload ->> 'version' = '1') OVER (PARTITION BY workflow_id) AS is_new
FROM taken ORDER BY workflow_id, id DESC
"""


@dataclass(frozen=True)
class PendingSignal:
    """`payload` is the workflow's argument and the signal's. It is public: Temporal shows it."""

    workflow: str
    workflow_id: str
    payload: object


class PendingSignalTable(SQLModel, table=True):
    __tablename__ = "wakeups"

    id: int = bigint(primary_key=True)
    workflow: str = text()
    workflow_id: str = text(index=True)
    payload: JsonValue = document(nullable=True)
    due_at: datetime = moment(index=True)


async def queue_signal(tx: Tx, pending_signal: PendingSignal, within_seconds: float = 0) -> None:
    """Signals that wait for one workflow merge into the newest."""
    payload = to_json(pending_signal.payload).decode()
    tx.add(ADD, pending_signal.workflow, pending_signal.workflow_id, payload, within_seconds)
    if not within_seconds:
        tx.channels.add(CHANNEL)


async def any_due(sql: Sql) -> bool:
    return bool(await sql.value(select(func.min(PendingSignalTable.due_at) <= func.now())))


async def take_due(tx: Tx, workflows: int) -> list[tuple[int, PendingSignal, bool]]:
    """The newest signal for each workflow, with its ID and whether its game is new."""
    rows = await tx.rows(TAKE, workflows)
    return [(id, PendingSignal(*signal), bool(is_new)) for id, *signal, is_new in rows]


async def put_back(tx: Tx, id: int, signal: PendingSignal) -> None:
    """Under its old ID, so that it cannot pass for newer than one that came meanwhile."""
    due_at = func.now() + timedelta(seconds=1)
    await tx.execute(insert(PendingSignalTable).values(id=id, due_at=due_at, **vars(signal)))
