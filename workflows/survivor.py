"""A round of Survivor."""

from temporalio import workflow

from croupier.games.status import Status
from workflows.game import GameWorkflow


@workflow.defn(name="Survivor")
class SurvivorWorkflow(GameWorkflow):
    @workflow.init
    def __init__(self, status: Status) -> None:
        super().__init__(status)

    @workflow.run
    async def run(self, status: Status) -> Status:
        # Until the wait that the second join starts is over, or a lone player is refunded.
        await self.wait_for_lobby()
        await self.wait_for_announcement()
        await self.wait_for_beacon()
        # Players trigger the eliminations. Those that they leave overdue are carried out here.
        await self.play("overdue")
        return self.status


WORKFLOW = SurvivorWorkflow
