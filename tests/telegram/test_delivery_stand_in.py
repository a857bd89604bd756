from tests.harness import until


async def test_messages_go_out_while_temporal_runs_no_delivery(start_croupier):
    async with start_croupier(sweep_seconds=365 * 86400) as croupier:
        [ann] = croupier.players(1)
        name = f"{croupier.settings.temporal_task_queue}-delivery"
        delivery = croupier.temporal.get_workflow_handle(name)

        async def has_a_heartbeat():
            pending = (await delivery.describe()).raw_description.pending_activities
            return pending and pending[0].HasField("last_heartbeat_time")

        await until(has_a_heartbeat)
        await delivery.terminate()
        await until(lambda: "Activity cancelled" in croupier.worker.log.read_text())
        assert "1000 CHIP" in (await croupier.ask(ann, ann.private, "/balance", "balance")).text
