"""Sends the pending signals, starting any workflow that is not running."""

import asyncio
from datetime import timedelta

import structlog
from temporalio.client import Client
from temporalio.common import WorkflowIDConflictPolicy as Policy
from temporalio.exceptions import WorkflowAlreadyStartedError
from temporalio.service import RPCError

from croupier.db.database import OUTAGES, Database
from croupier.relay.labels import Label, labelled
from croupier.temporal.signals import CHANNEL, SIGNAL, PendingSignal

log = structlog.get_logger()

# Sent all at once, so few enough that a busy server answers each before it times out.
BATCH = 50
RETRY_SECONDS = 1

ANY_DUE = "SELECT min(due_at) <= now() FROM wakeups"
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
# Under its old ID, so that it cannot pass for newer than one that came meanwhile.
PUT_BACK = """
INSERT INTO wakeups (id, workflow, workflow_id, payload, due_at)
VALUES ($1, $2, $3, $4, now() + interval '1 second')
"""


async def relay_signals(database: Database, client: Client, task_queue: str) -> None:
    while True:
        try:
            async with database.session() as session:
                notification = await session.listen(CHANNEL)
                while True:
                    # Asked on the session, since a lost one would notify no more.
                    is_due = await session.value(ANY_DUE)
                    if not (is_due and await _relay_due(database, client, task_queue)):
                        await notification.wait()
        except OUTAGES as error:
            log.warning("the database is away", error=repr(error))
            await asyncio.sleep(RETRY_SECONDS)


async def _relay_due(database: Database, client: Client, task_queue: str) -> bool:
    async with database.transaction() as tx:
        rows = await tx.rows(TAKE, BATCH)
        pending_signals = await labelled(tx, [PendingSignal(*row[1:4]) for row in rows])
        sent = await asyncio.gather(
            *(
                signal(client, task_queue, *each, is_new=bool(row["is_new"]))
                for row, each in zip(rows, pending_signals, strict=True)
            )
        )
        for row, was_sent in zip(rows, sent, strict=True):
            if not was_sent:
                await tx.execute(PUT_BACK, *row[:4])
    return bool(rows)


async def signal(
    client: Client,
    task_queue: str,
    pending_signal: PendingSignal,
    label: Label,
    *,
    is_new: bool = False,
) -> bool:
    """A new game has nothing to be told, and an eager start spares it the task queue."""
    try:
        await client.start_workflow(
            pending_signal.workflow,
            pending_signal.payload,
            id=pending_signal.workflow_id,
            task_queue=task_queue,
            id_conflict_policy=Policy.FAIL if is_new else Policy.USE_EXISTING,
            request_eager_start=is_new,
            start_signal=None if is_new else SIGNAL,
            start_signal_args=[pending_signal.payload],
            search_attributes=label.attributes,
            static_summary=label.summary,
            static_details=label.details,
            rpc_timeout=timedelta(seconds=10),
        )
    except WorkflowAlreadyStartedError:
        return is_new and await signal(client, task_queue, pending_signal, label)
    except RPCError as error:
        log.warning(
            "Temporal refused a signal", workflow=pending_signal.workflow_id, error=str(error)
        )
        return False
    return True
