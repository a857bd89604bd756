"""The steps of Target. Their rules are in `croupier/games/target.py`."""

from temporalio import activity

from activities.games import GameActivities
from croupier.games.status import Status
from croupier.games.target import TargetTimer


class TargetActivities(GameActivities):
    @activity.defn
    async def count_down_to_start(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, TargetTimer.COUNT_IN)

    @activity.defn
    async def remind_players(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, TargetTimer.REMIND)

    @activity.defn
    async def count_down_to_deadline(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, TargetTimer.COUNT_OUT)

    @activity.defn
    async def settle(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, TargetTimer.DEADLINE)
