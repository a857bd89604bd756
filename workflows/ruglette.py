"""A game of Ruglette. The time is the default."""

from temporalio import workflow

from activities.ruglette import RugletteActivities
from croupier.games.status import Status
from workflows.game import GameWorkflow


@workflow.defn(name="Ruglette")
class RugletteWorkflow(GameWorkflow):
    activities = RugletteActivities

    @workflow.run
    async def run(self, status: Status) -> Status:
        # It closes when it is full, or after 5 minutes. One too small to have a loser is refunded.
        await self.wait_for_players(at_deadline=RugletteActivities.close_or_cancel_lobby)
        await self.wait_for_announcement()
        # Drawing the losers settles the game.
        await self.draw()
        return self.status


WORKFLOW = RugletteWorkflow
