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
from croupier.temporal.signals import CHANNEL, SIGNAL, PendingSignal, any_due, put_back, take_due

log = structlog.get_logger()

# Sent all at once, so few enough that a busy server answers each before it times out.
BATCH = 50
RETRY_SECONDS = 1


async def relay_signals(database: Database, client: Client, task_queue: str) -> None:
    while True:
        try:
            async with database.session() as session:
                notification = await session.listen(CHANNEL)
                while True:
                    # Asked on the session, since a lost one would notify no more.
                    is_due = await any_due(session)
                    if not (is_due and await _relay_due(database, client, task_queue)):
                        await notification.wait()
        except OUTAGES as error:
            log.warning("the database is away", error=repr(error))
            await asyncio.sleep(RETRY_SECONDS)


async def _relay_due(database: Database, client: Client, task_queue: str) -> bool:
    async with database.transaction() as tx:
        taken = await take_due(tx, BATCH)
        labels = await labelled(tx, [pending for _, pending, _ in taken])
        sent = await asyncio.gather(
            *(
                signal(client, task_queue, *label, is_new=is_new)
                for (*_, is_new), label in zip(taken, labels, strict=True)
            )
        )
        for (id, pending, _), was_sent in zip(taken, sent, strict=True):
            if not was_sent:
                await put_back(tx, id, pending)
    return bool(taken)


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
