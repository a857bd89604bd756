"""A game of Target. An exact guess settles it at once, and skips the steps that are left."""

from temporalio import workflow

from activities.target import TargetActivities
from croupier.games.status import Status
from croupier.games.target import TargetTimer
from workflows.game import GameWorkflow


@workflow.defn(name="Target")
class TargetWorkflow(GameWorkflow):
    activities = TargetActivities

    @workflow.run
    async def run(self, status: Status) -> Status:
        # A game that cannot be announced in its group is cancelled.
        await self.wait_for_announcement()
        await self.run_timers({TargetTimer.COUNT_IN: TargetActivities.count_down_to_start})
        # Only if the bot draws the target.
        await self.draw()
        # Halfway through the guessing.
        await self.run_timers({TargetTimer.REMIND: TargetActivities.remind_players})
        # The closest guess wins. A deadline that passed in an outage reopens the guessing instead.
        await self.run_timers(
            {
                TargetTimer.COUNT_OUT: TargetActivities.count_down_to_deadline,
                TargetTimer.DEADLINE: TargetActivities.settle,
            }
        )
        return self.status


WORKFLOW = TargetWorkflow
