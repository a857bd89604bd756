"""The step of Ruglette. Its rule is in `croupier/games/ruglette.py`."""

from temporalio import activity

from activities.games import GameActivities
from croupier.games.moves import CommonTimer
from croupier.games.status import Status


class RugletteActivities(GameActivities):
    @activity.defn
    async def close_or_cancel_lobby(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, CommonTimer.EXPIRE)
