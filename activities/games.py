"""A game's timers. Each does what Postgres says is due, so repeating one is harmless."""

from temporalio import activity

from croupier.games.status import Status
from croupier.play.tables.timers import Timers


class GameActivities:
    def __init__(self, timers: Timers) -> None:
        self._timers = timers

    @activity.defn
    async def ring_alarm(self, game_id: str) -> Status:
        return await self._timers.ring(game_id)

    @activity.defn
    async def fetch_beacon(self, game_id: str) -> Status:
        return await self._timers.draw(game_id)
