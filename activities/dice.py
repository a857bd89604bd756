"""The steps of Dice. Their rules are in `croupier/games/dice.py`."""

from temporalio import activity

from activities.games import GameActivities
from croupier.games.dice import DiceTimer
from croupier.games.status import Status


class DiceActivities(GameActivities):
    @activity.defn
    async def warn_player(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, DiceTimer.WARN)

    @activity.defn
    async def roll_for_player(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, DiceTimer.AUTO_ROLL)
