"""The steps that games share. A step acts only if Postgres says it is due, so it can repeat."""

from temporalio import activity

from croupier.games.moves import CommonTimer
from croupier.games.status import Status
from croupier.play.tables.timers import Timers


class GameActivities:
    def __init__(self, timers: Timers) -> None:
        self.timers = timers

    @activity.defn
    async def cancel_lobby(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, CommonTimer.EXPIRE)

    @activity.defn
    async def give_up_on_announcement(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, CommonTimer.NO_WITNESS)

    @activity.defn
    async def draw(self, game_id: str) -> Status:
        return await self.timers.draw(game_id)
