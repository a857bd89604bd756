"""A game of Target."""

from temporalio import workflow

from croupier.games.status import Status
from workflows.game import GameWorkflow


@workflow.defn(name="Target")
class TargetWorkflow(GameWorkflow):
    @workflow.init
    def __init__(self, status: Status) -> None:
        super().__init__(status)

    @workflow.run
    async def run(self, status: Status) -> Status:
        await self.wait_for_announcement()
        await self.play("count_in")
        # Only a target that the bot draws needs the beacon.
        await self.wait_for_beacon()
        # An exact guess ends this early. After an outage the deadline reopens the guessing.
        await self.play("remind", "count_out", "deadline")
        return self.status


WORKFLOW = TargetWorkflow
