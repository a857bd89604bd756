"""The workflows that run whether or not anybody plays."""

from datetime import timedelta

from temporalio.client import (
    Client,
    Schedule,
    ScheduleActionStartWorkflow,
    ScheduleAlreadyRunningError,
    ScheduleIntervalSpec,
    SchedulePolicy,
    ScheduleSpec,
    ScheduleUpdate,
)

from activities.sweeper import start_delivery
from croupier.settings import Settings


async def start_standing_workflows(client: Client, settings: Settings, has_chains: bool) -> None:
    task_queue = settings.temporal_task_queue
    await start_delivery(client, task_queue)
    await keep_scheduled(client, task_queue, "Sweeper", settings.sweep_seconds)
    if has_chains:
        await keep_scheduled(client, task_queue, "Watchdog", settings.solvency_seconds)


async def keep_scheduled(client: Client, task_queue: str, workflow: str, seconds: float) -> None:
    name = f"{task_queue}-{workflow.lower()}"
    schedule = Schedule(
        action=ScheduleActionStartWorkflow(workflow, id=name, task_queue=task_queue),
        spec=ScheduleSpec(intervals=[ScheduleIntervalSpec(timedelta(seconds=max(seconds, 1)))]),
        # Rounds missed in an outage need not be made up.
        policy=SchedulePolicy(catchup_window=timedelta(seconds=10)),
    )
    try:
        await client.create_schedule(name, schedule)
    except ScheduleAlreadyRunningError:
        await client.get_schedule_handle(name).update(lambda _: ScheduleUpdate(schedule))
