"""The worker process: runs the workflows, which keep time, send messages and move money."""

import asyncio
from datetime import timedelta

import aiohttp
from temporalio.api.workflowservice.v1 import GetClusterInfoRequest
from temporalio.client import Client
from temporalio.service import RPCError
from temporalio.worker import PollerBehaviorSimpleMaximum, Worker

from activities.chains import PAYOUTS_AT_ONCE, ChainActivities, chain_queue, deposit_wakeups
from activities.delivery import DeliveryActivities
from activities.games import GameActivities
from activities.onchain import RoundActivities
from activities.relay import relay_wakeups
from activities.restores import catch_up_with_restore
from activities.sweeper import SweeperActivities
from activities.treasury import TreasuryActivities
from croupier.chat.startup import open_services
from croupier.chat.visit import Services
from croupier.drand import Drand
from croupier.gateway import wake
from croupier.monitor import monitoring
from croupier.play.onchain.keeping import Keeper
from croupier.play.timers import Timers
from croupier.service import once_up, run_service
from croupier.settings import Settings
from croupier.temporal import connect_temporal, register_attributes
from croupier.wallet.custody import open_vaults
from workflows.registry import WORKFLOWS, sandbox
from workflows.schedules import start_standing_workflows

# With the default five, a busy worker lets tasks time out of its own queue, and replays them.
POLLERS = PollerBehaviorSimpleMaximum(20)
# With the default hundred, a busy worker takes tasks that time out before it is done with them.
WORKFLOW_TASKS_AT_ONCE = 40
# About 70 kB each. Any other is fetched and replayed at each signal.
CACHED_WORKFLOWS = 5500


async def connect(settings: Settings) -> Client:
    client = await once_up("Temporal", lambda: connect_temporal(settings), (RuntimeError,))
    await once_up("Temporal", lambda: register_attributes(client), (RPCError,))
    return client


async def chain_worker(services: Services, client: Client, drand: Drand) -> Worker:
    """Refuses an unsafe setup before any work is taken."""
    database, settings = services.database, services.settings
    cluster = await client.workflow_service.get_cluster_info(GetClusterInfoRequest())
    embedded = cluster.persistence_store == "sqlite"
    vaults = await open_vaults(database, settings, services.chains, embedded_temporal=embedded)
    async with database.transaction() as tx:
        for wakeup in deposit_wakeups(settings.temporal_task_queue, vaults):
            await wake(tx, wakeup)
    chains, treasury = ChainActivities(database, vaults), TreasuryActivities(database, vaults)
    rounds = RoundActivities(Keeper(database, settings, services.chains, drand))
    return Worker(
        client,
        task_queue=chain_queue(settings.temporal_task_queue),
        activities=[
            chains.watch_deposits,
            chains.send_payout,
            rounds.follow_round,
            rounds.keep_round,
            treasury.check_reserves,
            treasury.replay_payout,
        ],
        max_concurrent_activities=PAYOUTS_AT_ONCE,
        # The default sends a heartbeat so late that a busy worker looks dead.
        max_heartbeat_throttle_interval=timedelta(seconds=2),
    )


async def serve(settings: Settings) -> None:
    async with open_services(settings) as services, aiohttp.ClientSession() as http:
        database, queue = services.database, settings.temporal_task_queue
        client = await connect(settings)
        await catch_up_with_restore(database, services.dealer, client)
        drand = Drand(settings.beacon_urls, http)
        games = GameActivities(Timers(database, services.dealer, drand))
        delivery = DeliveryActivities(services)
        worker = Worker(
            client,
            task_queue=queue,
            workflows=WORKFLOWS,
            activities=[
                games.ring_alarm,
                games.fetch_beacon,
                delivery.deliver_messages,
                SweeperActivities(database, client, queue, services.chains).sweep,
            ],
            workflow_runner=sandbox(),
            workflow_task_poller_behavior=POLLERS,
            max_concurrent_workflow_tasks=WORKFLOW_TASKS_AT_ONCE,
            max_cached_workflows=CACHED_WORKFLOWS,
            # Both decide how soon another worker takes over from one that died.
            sticky_queue_schedule_to_start_timeout=timedelta(seconds=3),
            max_heartbeat_throttle_interval=timedelta(seconds=1),
        )
        for_chains = await chain_worker(services, client, drand)
        address = (settings.metrics_host, settings.worker_metrics_port)
        async with monitoring(database, *address) as monitor, for_chains, worker:
            monitor.needs["Temporal"] = client.service_client.check_health
            await start_standing_workflows(client, settings, bool(services.chains))
            monitor.ready()
            await asyncio.gather(relay_wakeups(database, client, queue), delivery.stand_in())


if __name__ == "__main__":
    run_service(serve)
