"""A game of Ruglette."""

from temporalio import workflow

from croupier.games.status import Status
from workflows.game import GameWorkflow


@workflow.defn(name="Ruglette")
class RugletteWorkflow(GameWorkflow):
    @workflow.init
    def __init__(self, status: Status) -> None:
        super().__init__(status)

    @workflow.run
    async def run(self, status: Status) -> Status:
        # At the deadline, a lobby too small to have a loser is refunded.
        await self.wait_for_lobby()
        # The beacon draws the losers and settles the game in one move.
        await self.wait_for_announcement()
        await self.wait_for_beacon()
        return self.status


WORKFLOW = RugletteWorkflow
