import secrets

from temporalio import activity
from temporalio.client import Client
from temporalio.worker import Replayer, Worker

from croupier.payments.loops import Rest
from croupier.payments.payouts.states import State
from croupier.temporal.client import chain_queue, register_attributes
from tests.harness import until
from workflows.payout import PayoutWorkflow
from workflows.registry import sandbox


async def test_a_mined_payout_rests_until_its_time_or_a_signal(temporal):
    client, queue = await Client.connect(temporal.address), secrets.token_hex()
    await register_attributes(client)
    turns = [Rest(State.SENT, 3600), State.DONE]

    @activity.defn
    async def send_payout(_payout_id: str) -> str | Rest:
        return turns.pop(0)

    async def timers():
        events = (await handle.fetch_history()).events
        found = [event.timer_started_event_attributes for event in events]
        return [each.start_to_fire_timeout.seconds for each in found if each.timer_id]

    async with (
        Worker(client, task_queue=queue, workflows=[PayoutWorkflow], workflow_runner=sandbox()),
        Worker(client, task_queue=chain_queue(queue), activities=[send_payout]),
    ):
        handle = await client.start_workflow(PayoutWorkflow.run, "W-1", id=queue, task_queue=queue)
        assert await until(timers) == [3600]
        assert await handle.query(PayoutWorkflow.state) == "sent"
        await handle.signal(PayoutWorkflow.wake, "W-1")
        assert await handle.result() == "done"
    replayer = Replayer(workflows=[PayoutWorkflow], workflow_runner=sandbox())
    await replayer.replay_workflow(await handle.fetch_history())
