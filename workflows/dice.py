"""A game of Dice. The times are the defaults."""

from temporalio import workflow

from activities.dice import DiceActivities
from croupier.games.dice import DiceTimer
from croupier.games.status import Status
from workflows.game import GameWorkflow


@workflow.defn(name="Dice")
class DiceWorkflow(GameWorkflow):
    activities = DiceActivities

    @workflow.run
    async def run(self, status: Status) -> Status:
        # It starts when it is full, and is cancelled after 10 minutes.
        await self.wait_for_players(at_deadline=DiceActivities.cancel_lobby)
        await self.wait_for_announcement()
        await self.draw()
        # Turn by turn. A roll starts the next turn, and the deciding roll settles the game.
        await self.run_timers(
            {
                DiceTimer.WARN: DiceActivities.warn_player,  # At second 45 of a turn.
                DiceTimer.AUTO_ROLL: DiceActivities.roll_for_player,  # At second 60.
            }
        )
        return self.status


WORKFLOW = DiceWorkflow
