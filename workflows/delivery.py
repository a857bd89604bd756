"""Keeps exactly one worker sending the outbox."""

from datetime import timedelta

from temporalio import workflow
from temporalio.common import RetryPolicy

from activities.delivery import DeliveryActivities


@workflow.defn(name="Delivery")
class DeliveryWorkflow:
    @workflow.run
    async def run(self) -> None:
        # The activity never returns. When its worker dies, the retry moves it to another.
        await workflow.execute_activity_method(
            DeliveryActivities.deliver_messages,
            start_to_close_timeout=timedelta(days=365),
            heartbeat_timeout=timedelta(seconds=5),
            retry_policy=RetryPolicy(backoff_coefficient=1),
        )
