"""One round of the solvency watchdog, started by its schedule."""

from datetime import timedelta

from temporalio import workflow

from activities.treasury import TreasuryActivities
from croupier.temporal.client import chain_queue


@workflow.defn(name="Watchdog")
class WatchdogWorkflow:
    @workflow.run
    async def run(self) -> list[str]:
        return await workflow.execute_activity_method(
            TreasuryActivities.check_reserves,
            task_queue=chain_queue(workflow.info().task_queue),
            schedule_to_close_timeout=timedelta(minutes=5),
            heartbeat_timeout=timedelta(seconds=6),
            summary="Compare what is owed with what is on chain",
        )
