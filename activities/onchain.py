"""Following and keeping on-chain rounds. An argument only names a row in Postgres."""

from temporalio import activity

from activities.chains import with_heartbeat
from croupier.play.onchain.keeping import Keeper, Progress


class RoundActivities:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper

    @activity.defn
    async def follow_round(self, round_id: str, known: Progress) -> Progress:
        return await with_heartbeat(self._keeper.follow(round_id, known))

    @activity.defn
    async def keep_round(self, round_id: str) -> None:
        await with_heartbeat(self._keeper.keep(round_id))
