"""The long-lived activity that sends every message."""

import asyncio

from temporalio import activity

from activities.chains import with_heartbeat
from croupier.telegram.sending.delivery import Delivery


class DeliveryActivities:
    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery

    @activity.defn
    async def deliver_messages(self) -> None:
        if self._delivery.settings.without_telegram:
            await with_heartbeat(asyncio.Event().wait())
        await self._delivery.run(activity.heartbeat)
