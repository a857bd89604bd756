"""Restarts whatever Postgres holds as unfinished and Temporal is not running."""

import time
from collections.abc import Collection

import structlog
from temporalio import activity
from temporalio.client import Client
from temporalio.common import WorkflowIDConflictPolicy

from activities.chains import deposit_wakeups
from croupier.chat.retention import forget_old_messages
from croupier.gateway import wake
from croupier.ledger.database import Database
from croupier.play.onchain.rounds import unfinished_rounds
from croupier.play.tables import unfinished_tables
from croupier.wallet.payouts import unfinished_payouts

log = structlog.get_logger()

# A reset workflow can be left waiting for a timer that the game has moved past.
OVERDUE_SECONDS = 5


async def start_delivery(client: Client, task_queue: str) -> None:
    await client.start_workflow(
        "Delivery",
        id=f"{task_queue}-delivery",
        task_queue=task_queue,
        id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
    )


class SweeperActivities:
    def __init__(
        self, database: Database, client: Client, task_queue: str, chains: Collection[str]
    ) -> None:
        self._database = database
        self._client = client
        self._task_queue = task_queue
        self._chains = chains

    @activity.defn
    async def sweep(self) -> int:
        """Returns how many workflows it woke."""
        await start_delivery(self._client, self._task_queue)
        tables = await unfinished_tables(self._database)
        needed = await unfinished_payouts(self._database)
        needed += await unfinished_rounds(self._database)
        needed += deposit_wakeups(self._task_queue, self._chains)
        query = f"TaskQueue = '{self._task_queue}' AND ExecutionStatus = 'Running'"
        running = {workflow.id async for workflow in self._client.list_workflows(query)}
        long_ago = time.time() - OVERDUE_SECONDS
        neglected = [
            table.wakeup
            for table in tables
            if table.game.id not in running or (table.game.alarm and table.game.alarm.at < long_ago)
        ]
        neglected += [wakeup for wakeup in needed if wakeup.workflow_id not in running]
        async with self._database.transaction() as tx:
            for wakeup in neglected:
                await wake(tx, wakeup)
        await forget_old_messages(self._database)
        return len(neglected)
