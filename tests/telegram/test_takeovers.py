"""Delivery and the inbox, while Temporal is slow or a process has stopped."""

import asyncio
import os
import signal

import pytest

from tests.harness import Process, until

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
async def own(start_croupier):
    async with start_croupier() as croupier:
        yield croupier


async def test_the_activity_that_sends_goes_on_when_temporal_gives_it_up(own):
    [ann] = own.players(1)
    await own.ask(ann, ann.private, "/start")
    query = f"TaskQueue = '{own.settings.temporal_task_queue}' AND WorkflowType = 'Delivery'"
    [delivery] = [each async for each in own.temporal.list_workflows(query)]
    await own.temporal.get_workflow_handle(delivery.id).terminate()
    await until(lambda: "given delivery up" in own.worker.log.read_text())
    assert "1000 CHIP" in (await own.ask(ann, ann.private, "/balance", "balance")).text


async def test_standbys_replace_a_stopped_bot_and_worker_and_their_row_locks_lapse(own):
    group, (ann, bob) = own.table(2)
    card = await own.open_dice(group, [ann, bob])
    folder, stopped = own.bot.log.parent, (own.bot, own.worker)
    own.bot, own.worker = (
        Process(n, own.settings, folder / f"{n}2.log") for n in ("bot", "worker")
    )
    await own.worker.start()
    standing_by = asyncio.create_task(own.bot.start())
    waiting = "SELECT true FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = $1"
    try:
        # The bot takes the game's lock, and stops while it waits for the player's.
        async with own.database.transaction() as tx:
            await tx.execute("SELECT FROM accounts WHERE user_id = $1 FOR UPDATE", ann.id)
            name = await tx.value("SELECT current_database()")
            ann.tap(card, "Leave")
            await until(lambda: own.database.value(waiting, name))
            for process in stopped:
                os.kill(process.pid, signal.SIGSTOP)
        await standing_by
        await group.wait_for("Everyone left")
        assert await own.balance(ann) == ("1000", "0")
    finally:
        for process in stopped:
            process.kill()
