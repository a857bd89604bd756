"""The two steps of release 0.1.0, for the runs that it started.

A replay compares activities by name, so such a run keeps these names to its end. It is told by
its argument, since `workflow.patched` would add to the history of every game.
"""

from temporalio import activity

from activities.games import GameActivities
from croupier.games.status import Status


class FirstReleaseActivities(GameActivities):
    @activity.defn
    async def ring_alarm(self, game_id: str) -> Status:
        return await self.timers.fire(game_id, None)

    @activity.defn
    async def fetch_beacon(self, game_id: str) -> Status:
        return await self.timers.draw(game_id)


def first_release_name(step: str) -> str:
    return "fetch_beacon" if step == "draw" else "ring_alarm"
