"""The long-lived activity that sends every message."""

import asyncio

import structlog
from temporalio import activity

from activities.chains import with_heartbeat
from croupier.telegram.context import Services
from croupier.telegram.sending.dispatcher import OutboxDispatcher
from croupier.telegram.sending.sender import Sender

log = structlog.get_logger()


class DeliveryActivities:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._sender = Sender(services)

    @activity.defn
    async def deliver_messages(self) -> None:
        services = self._services
        if services.settings.without_telegram:
            await with_heartbeat(asyncio.Event().wait())
        await self._dispatcher().run(activity.heartbeat)

    async def stand_in(self) -> None:
        """Sends whenever no other dispatcher does, as when a slow Temporal times the activity out.

        Its retry can then be minutes away, and players who hear nothing only add timers.
        """
        while not self._services.settings.without_telegram:
            try:
                await self._dispatcher().run(lambda: None)
            except Exception as error:
                log.warning("delivery was interrupted", error=repr(error))
                await asyncio.sleep(1)

    def _dispatcher(self) -> OutboxDispatcher:
        services = self._services
        return OutboxDispatcher(
            services.database, self._sender, services.settings.telegram_rate_limits
        )
