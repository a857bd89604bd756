"""A game's steps in its history: by name, or as before in a run that the first release started."""

import json
from dataclasses import asdict

import pytest
from temporalio.api.enums.v1 import EventType
from temporalio.worker import Replayer, Worker

from activities.first_release import FirstReleaseActivities
from croupier.games.dice import DiceTimer
from croupier.play.tables.dealer import Dealer
from croupier.play.tables.store import read_game
from croupier.play.tables.timers import Timers
from tests.harness import DAY, game_id_of, has_button, is_result_of, until
from tests.upgrades.first_release import FirstDiceWorkflow
from workflows.registry import WORKFLOWS, sandbox

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
async def unswept(start_croupier):
    """No sweeper starts a workflow again, so a game ends only if its own run goes on."""
    async with start_croupier(sweep_seconds=365 * DAY) as croupier:
        yield croupier


async def steps_of(handle):
    return [
        json.loads(marker.details["data"].payloads[0].data)["activity_type"]
        for event in (await handle.fetch_history()).events
        if (marker := event.marker_recorded_event_attributes).marker_name
    ]


async def at_first_turn(croupier):
    group, players = croupier.table(2)
    card = await croupier.open_dice(group, players, such_that=lambda game: len(game.rounds) == 1)
    await players[1].press(card, "Join")
    await group.wait_for(has_button("Roll"))
    return card


async def leave_to_the_timers(croupier, card):
    while not (await croupier.ring(card)).ending:
        pass
    await card.chat.wait_for(is_result_of(card))


async def test_a_history_names_each_step_and_holds_no_other_marker(unswept):
    card = await at_first_turn(unswept)
    await leave_to_the_timers(unswept, card)
    handle = unswept.temporal.get_workflow_handle(game_id_of(card))
    await handle.result()
    assert await steps_of(handle) == ["draw", *["warn_player", "roll_for_player"] * 2]


async def test_a_step_leaves_a_due_timer_of_another_kind_alone(unswept):
    card = await at_first_turn(unswept)
    timers = Timers(unswept.database, Dealer(unswept.settings), None)
    await unswept.settled()
    unswept.worker.kill()
    await unswept.bring_timer(card)
    assert (await timers.fire(game_id_of(card), DiceTimer.AUTO_ROLL)).timer == "warn"
    assert (await timers.fire(game_id_of(card), DiceTimer.WARN)).timer == "auto_roll"
    await unswept.worker.start()


async def test_runs_of_the_first_release_go_on_from_the_lobby_and_from_a_turn(unswept):
    client, queue = unswept.temporal, unswept.settings.temporal_task_queue
    playing = await at_first_turn(unswept)
    group, players = unswept.table(2)
    lobby = await unswept.open_dice(group, players, such_that=lambda game: len(game.rounds) == 1)
    # The new game's workflow would start only after some seconds.
    await unswept.database.execute("UPDATE wakeups SET due_at = now()")
    await until(lambda: unswept.database.value("SELECT count(*) = 0 FROM wakeups"))
    unswept.worker.kill()
    await unswept.bring_timer(playing)

    async def start_as_before(card):
        await client.get_workflow_handle(game_id_of(card)).terminate()
        status = asdict((await read_game(unswept.database, game_id_of(card))).status)
        del status["named_steps"]
        started = await client.start_workflow("Dice", status, id=game_id_of(card), task_queue=queue)
        return client.get_workflow_handle(started.id, run_id=started.result_run_id)

    async def is_asleep(handle):
        last = (await handle.fetch_history()).events[-1]
        return last.event_type == EventType.EVENT_TYPE_TIMER_STARTED

    runs = [await start_as_before(card) for card in (playing, lobby)]
    steps = FirstReleaseActivities(Timers(unswept.database, Dealer(unswept.settings), None))
    async with Worker(
        client,
        task_queue=queue,
        workflows=[FirstDiceWorkflow],
        activities=[steps.ring_alarm],
        no_remote_activities=True,
    ):
        for run in runs:
            await until(lambda run=run: is_asleep(run))
    assert [await steps_of(run) for run in runs] == [["ring_alarm"], []]

    await unswept.worker.start()
    await players[1].press(lobby, "Join")
    await group.wait_for(has_button("Roll"))
    for card, run in zip((playing, lobby), runs, strict=True):
        await leave_to_the_timers(unswept, card)
        assert (await run.result())["stage"] == "ended"
        replayer = Replayer(workflows=WORKFLOWS, workflow_runner=sandbox())
        await replayer.replay_workflow(await run.fetch_history())
    assert await steps_of(runs[0]) == ["ring_alarm"] * 4
    assert await steps_of(runs[1]) == ["fetch_beacon", *["ring_alarm"] * 4]
