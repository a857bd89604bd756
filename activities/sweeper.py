"""Restarts whatever Postgres holds as unfinished and Temporal is not running."""

import time
from collections.abc import Collection

import structlog
from temporalio import activity
from temporalio.api.workflowservice.v1 import ListWorkflowExecutionsRequest
from temporalio.client import Client
from temporalio.common import WorkflowIDConflictPolicy

from activities.chains import deposit_signals
from croupier.db.database import Database
from croupier.payments.payouts.store import unfinished_payouts
from croupier.play.onchain.rounds import unfinished_rounds
from croupier.play.tables.store import read_game
from croupier.telegram.inbox.retention import forget_old_messages
from croupier.temporal.signals import queue_signal

log = structlog.get_logger()

# A reset workflow can be left waiting for a timer that the game has moved past.
OVERDUE_SECONDS = 5
PAGE = 1000

GAMES = "SELECT id, (state #>> '{alarm,at}')::float < $1 FROM games WHERE stage <> 'ended'"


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
        games = await self._database.rows(GAMES, time.time() - OVERDUE_SECONDS)
        needed = await unfinished_payouts(self._database)
        needed += await unfinished_rounds(self._database)
        needed += deposit_signals(self._task_queue, self._chains)
        running = await self._running()
        neglected = [
            (await read_game(self._database, game_id)).pending_signal
            for game_id, is_overdue in games
            if is_overdue or game_id not in running
        ]
        neglected += [
            pending_signal for pending_signal in needed if pending_signal.workflow_id not in running
        ]
        async with self._database.transaction() as tx:
            for pending_signal in neglected:
                await queue_signal(tx, pending_signal)
        await forget_old_messages(self._database)
        return len(neglected)

    async def _running(self) -> set[str]:
        """The client's own listing decodes every search attribute, which would hold up timers."""
        request = ListWorkflowExecutionsRequest(
            namespace=self._client.namespace,
            query=f"TaskQueue = '{self._task_queue}' AND ExecutionStatus = 'Running'",
            page_size=PAGE,
        )
        running: set[str] = set()
        while True:
            page = await self._client.workflow_service.list_workflow_executions(request, retry=True)
            running.update(each.execution.workflow_id for each in page.executions)
            if not page.next_page_token:
                return running
            request.next_page_token = page.next_page_token
