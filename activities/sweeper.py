"""The sweeper's round."""

from temporalio import activity

from croupier.messaging import inbox, outbox, questions
from croupier.recovery.sweeper import restart_unfinished
from croupier.telegram.context import Services


class SweeperActivities:
    def __init__(self, services: Services) -> None:
        self._services = services

    @activity.defn
    async def sweep(self) -> int:
        database, chains = self._services.database, self._services.chains
        queue = activity.info().task_queue
        restarted = await restart_unfinished(database, activity.client(), queue, chains)
        for table in (inbox, questions, outbox):
            await table.delete_old(database)
        return restarted
