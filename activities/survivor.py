"""The steps of Survivor. Their rules are in `croupier/games/survivor.py`."""

from temporalio import activity

from activities.games import GameActivities
from croupier.games.status import Status
from croupier.games.survivor import SurvivorTimer


class SurvivorActivities(GameActivities):
    @activity.defn
    async def close_lobby(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, SurvivorTimer.CLOSE)

    @activity.defn
    async def eliminate_overdue(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, SurvivorTimer.OVERDUE)
