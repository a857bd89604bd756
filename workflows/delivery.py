"""One worker's sending of the outbox, for as long as that worker lives."""

from contextlib import suppress
from datetime import timedelta

from temporalio import workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ActivityError

from activities.delivery import DeliveryActivities


@workflow.defn(name="Delivery")
class DeliveryWorkflow:
    @workflow.run
    async def run(self, workers_queue: str | None = None) -> None:
        # A lock in Postgres decides who sends, so heartbeats need only notice a worker's end.
        with suppress(ActivityError):
            await workflow.execute_activity_method(
                DeliveryActivities.deliver_messages,
                task_queue=workers_queue,
                schedule_to_start_timeout=timedelta(minutes=1),
                start_to_close_timeout=timedelta(days=365),
                heartbeat_timeout=timedelta(minutes=2),
                retry_policy=RetryPolicy(maximum_attempts=1),
            )
