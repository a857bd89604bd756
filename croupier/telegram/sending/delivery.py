"""Sends the outbox, in the delivery activity or in its place."""

import asyncio
from collections.abc import Callable

import structlog

from croupier.telegram.context import Services
from croupier.telegram.sending.dispatcher import OutboxDispatcher
from croupier.telegram.sending.sender import Sender

log = structlog.get_logger()


class Delivery:
    def __init__(self, services: Services) -> None:
        self.settings, self._database = services.settings, services.database
        self._sender = Sender(services)

    async def run(self, heartbeat: Callable[[], None]) -> None:
        limits = self.settings.telegram_rate_limits
        await OutboxDispatcher(self._database, self._sender, limits).run(heartbeat)

    async def stand_in(self) -> None:
        """Sends whenever no other dispatcher does, as when a slow Temporal times the activity out.

        Its retry can then be minutes away, and players who hear nothing only add timers.
        """
        while not self.settings.without_telegram:
            try:
                await self.run(lambda: None)
            except Exception as error:
                log.warning("delivery was interrupted", error=repr(error))
                await asyncio.sleep(1)
