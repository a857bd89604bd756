"""The long-lived activity that sends every message."""

import asyncio

from temporalio import activity

from activities.chains import with_heartbeat
from croupier.chat.delivery.courier import Courier
from croupier.chat.delivery.sender import Sender
from croupier.chat.visit import Services


class DeliveryActivities:
    def __init__(self, services: Services) -> None:
        self._services = services

    @activity.defn
    async def deliver_messages(self) -> None:
        services = self._services
        if services.settings.without_telegram:
            await with_heartbeat(asyncio.Event().wait())
        courier = Courier(
            services.database, Sender(services), services.settings.telegram_rate_limits
        )
        await courier.run(activity.heartbeat)
