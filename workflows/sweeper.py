"""One round of the sweeper, started by its schedule."""

from datetime import timedelta

from temporalio import workflow

from activities.sweeper import SweeperActivities


@workflow.defn(name="Sweeper")
class SweeperWorkflow:
    @workflow.run
    async def run(self) -> int:
        return await workflow.execute_activity_method(
            SweeperActivities.sweep, schedule_to_close_timeout=timedelta(seconds=30)
        )
