"""The worker process: runs the workflows, which keep time, send messages and move money."""

from datetime import timedelta

import aiohttp
import structlog
from temporalio.client import Client
from temporalio.worker import Worker

from activities.delivery import DeliveryActivities
from activities.games import GameActivities
from activities.relay import relay_wakeups
from activities.sweeper import SweeperActivities
from croupier.chat.startup import open_services
from croupier.drand import Drand
from croupier.play.timers import Timers
from croupier.service import once_up, run_service
from croupier.settings import Settings, SettingsError
from workflows.registry import WORKFLOWS, sandbox
from workflows.schedules import start_standing_workflows

log = structlog.get_logger()


async def connect(settings: Settings) -> Client:
    address = settings.temporal_address
    if address is None:
        raise SettingsError("CROUPIER_TEMPORAL_ADDRESS: not set")
    return await once_up(
        "Temporal",
        lambda: Client.connect(address, namespace=settings.temporal_namespace),
        (RuntimeError,),
    )


async def serve(settings: Settings) -> None:
    async with open_services(settings) as services, aiohttp.ClientSession() as http:
        database, queue = services.database, settings.temporal_task_queue
        client = await connect(settings)
        games = GameActivities(Timers(database, services.dealer, Drand(settings.beacon_urls, http)))
        worker = Worker(
            client,
            task_queue=queue,
            workflows=WORKFLOWS,
            activities=[
                games.ring_alarm,
                games.fetch_beacon,
                DeliveryActivities(services).deliver_messages,
                SweeperActivities(database, client, queue).sweep,
            ],
            workflow_runner=sandbox(),
            # Both decide how soon another worker takes over from one that died.
            sticky_queue_schedule_to_start_timeout=timedelta(seconds=3),
            max_heartbeat_throttle_interval=timedelta(seconds=1),
        )
        async with worker:
            await start_standing_workflows(client, queue, settings.sweep_seconds)
            log.info("ready")
            await relay_wakeups(database, client, queue)


if __name__ == "__main__":
    run_service(serve)
