"""The one way that `croupier` reaches a workflow: a row, committed with the change it reports.

The worker's relay signals the workflow, starting it if it is not running. So a press never waits
for Temporal, and no crash can come between a change and its signal.
"""

from dataclasses import dataclass
from datetime import datetime

from pydantic import JsonValue
from pydantic_core import to_json
from sqlmodel import SQLModel

from croupier.db.columns import bigint, document, moment, text
from croupier.db.database import Tx

CHANNEL = "wakeups"
SIGNAL = "wake"
ADD = """
INSERT INTO wakeups (workflow, workflow_id, payload, due_at)
SELECT workflow, workflow_id, payload::json, now() + make_interval(secs => seconds)
FROM unnest($1::text[], $2::text[], $3::text[], $4::float[])
    AS added (workflow, workflow_id, payload, seconds)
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
