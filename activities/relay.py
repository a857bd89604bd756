"""Turns the gateway's rows into signals, starting any workflow that is not running."""

import asyncio
from datetime import timedelta

import structlog
from temporalio.client import Client
from temporalio.common import WorkflowIDConflictPolicy
from temporalio.service import RPCError

from activities.labels import Label, labelled
from croupier.games.status import Status
from croupier.gateway import BELL, SIGNAL, Wakeup
from croupier.ledger.database import OUTAGES, Database

log = structlog.get_logger()

# Sent all at once, so few enough that a busy server answers each before it times out.
BATCH = 50
RETRY_SECONDS = 1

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
SELECT DISTINCT ON (workflow_id) id, workflow, workflow_id, payload
FROM taken ORDER BY workflow_id, id DESC
"""
# Under its old ID, so that it cannot pass for newer than one that came meanwhile.
PUT_BACK = """
INSERT INTO wakeups (id, workflow, workflow_id, payload, due_at)
VALUES ($1, $2, $3, $4, now() + interval '1 second')
"""


async def relay_wakeups(database: Database, client: Client, task_queue: str) -> None:
    while True:
        try:
            async with database.session() as session:
                bell = await session.listen(BELL)
                while True:
                    if not await _relay_due(database, client, task_queue):
                        await session.execute("SELECT")  # A lost session would ring no more.
                        await bell.wait()
        except OUTAGES as error:
            log.warning("the database is away", error=repr(error))
            await asyncio.sleep(RETRY_SECONDS)


async def _relay_due(database: Database, client: Client, task_queue: str) -> bool:
    async with database.transaction() as tx:
        rows = await tx.rows(TAKE, BATCH)
        wakeups = [Wakeup(*row[1:]) for row in rows]
        signals = [signal(client, task_queue, *each) for each in await labelled(tx, wakeups)]
        sent = await asyncio.gather(*signals)
        for row, was_sent in zip(rows, sent, strict=True):
            if not was_sent:
                await tx.execute(PUT_BACK, *row)
    return bool(wakeups)


async def signal(client: Client, task_queue: str, wakeup: Wakeup, label: Label) -> bool:
    # A new game has nothing to be told, and an eager start spares it the task queue.
    is_new = isinstance(wakeup.payload, Status) and wakeup.payload.version == 1
    try:
        await client.start_workflow(
            wakeup.workflow,
            wakeup.payload,
            id=wakeup.workflow_id,
            task_queue=task_queue,
            id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
            request_eager_start=is_new,
            start_signal=None if is_new else SIGNAL,
            start_signal_args=[wakeup.payload],
            search_attributes=label.attributes,
            static_summary=label.summary,
            static_details=label.details,
            rpc_timeout=timedelta(seconds=10),
        )
    except RPCError as error:
        log.warning("Temporal refused a signal", workflow=wakeup.workflow_id, error=str(error))
        return False
    return True
