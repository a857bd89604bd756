"""The sweeper's round."""

from temporalio import activity

from croupier.recovery.sweeper import restart_unfinished
from croupier.telegram.context import Services
from croupier.telegram.inbox.retention import forget_old_messages


class SweeperActivities:
    def __init__(self, services: Services) -> None:
        self._services = services

    @activity.defn
    async def sweep(self) -> int:
        database, chains = self._services.database, self._services.chains
        queue = activity.info().task_queue
        restarted = await restart_unfinished(database, activity.client(), queue, chains)
        await forget_old_messages(database)
        return restarted
