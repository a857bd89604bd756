"""A game of Dice."""

from temporalio import workflow

from croupier.games.status import Status
from workflows.game import GameWorkflow


@workflow.defn(name="Dice")
class DiceWorkflow(GameWorkflow):
    @workflow.init
    def __init__(self, status: Status) -> None:
        super().__init__(status)

    @workflow.run
    async def run(self, status: Status) -> Status:
        await self.wait_for_lobby()
        await self.wait_for_announcement()
        await self.wait_for_beacon()
        # Turn by turn: warn a slow player, then roll for them. The deciding roll settles the game.
        await self.play("warn", "auto_roll")
        return self.status


WORKFLOW = DiceWorkflow
