"""A round of Survivor. The times are the defaults."""

from temporalio import workflow

from activities.survivor import SurvivorActivities
from croupier.games.moves import CommonTimer
from croupier.games.status import Status
from croupier.games.survivor import SurvivorTimer
from workflows.game import GameWorkflow


@workflow.defn(name="Survivor")
class SurvivorWorkflow(GameWorkflow):
    activities = SurvivorActivities

    @workflow.run
    async def run(self, status: Status) -> Status:
        # Wait for players: a lone one for 30 minutes, and for 10 after the second has joined.
        await self.run_timers(
            {
                CommonTimer.EXPIRE: SurvivorActivities.cancel_lobby,
                SurvivorTimer.CLOSE: SurvivorActivities.close_lobby,
            }
        )
        await self.wait_for_announcement()
        await self.draw()
        # Players trigger the eliminations, unless one is 60 s overdue. The last settles the game.
        await self.run_timers({SurvivorTimer.OVERDUE: SurvivorActivities.eliminate_overdue})
        return self.status


WORKFLOW = SurvivorWorkflow
