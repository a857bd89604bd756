"""Target while the bot or the worker is down."""

import asyncio

import pytest

from croupier.games.moves import Stage
from tests.harness import game_id_of, is_result_of, until
from tests.telegram.target_kit import (
    answer,
    begin_setup,
    card_of,
    guess,
    pass_deadline,
    press_start,
    set_up,
    start_target,
)

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
async def fragile(start_croupier):
    durations = {"target_countdown_seconds": 2, "target_shortest_seconds": 4}
    async with start_croupier(**durations) as croupier:
        yield croupier


async def test_a_worker_killed_at_each_stage_loses_nothing(fragile):
    """One kill, and a game at each stage, since taking over from a dead worker takes seconds."""
    stages = ["beacon", "won", "guessing", "deadline", "countdown", "start"]
    tables = {stage: fragile.table(2, bot_admin=True) for stage in stages}
    answers = {"beacon": {"target": "draw", "least": "41", "most": "42"}}

    async def prepare(stage):
        group, (ann, _) = tables[stage]
        return await set_up(fragile, ann, group, pool="10", **answers.get(stage, {}))

    summaries = dict(zip(stages, await asyncio.gather(*map(prepare, stages)), strict=True))
    launched = {}

    async def launch(stage):
        launched[stage] = await press_start(tables[stage][1][0], summaries[stage])

    def say(stage, text):
        group, (_, bob) = tables[stage]
        bob.say(group, text)

    fragile.beacon.down = True
    await asyncio.gather(*map(launch, stages[:4]))
    await tables["beacon"][0].wait_for("is waiting for beacon round")
    for stage in stages[1:4]:
        await card_of(tables[stage][0], launched[stage])
        await guess(tables[stage][1][1], tables[stage][0], "41")
    await launch("countdown")
    fragile.worker.kill()
    assert (await fragile.game(launched["countdown"])).stage is Stage.OPEN

    starter = tables["start"][1][0]
    await starter.press(summaries["start"], "Start Game")
    say("won", "/guess 42")
    await pass_deadline(fragile, launched["deadline"])

    async def has_won():
        return await fragile.balance(tables["won"][1][1]) == ("1000.7", "0")

    await until(has_won)
    fragile.beacon.down = False
    await fragile.worker.start()

    await tables["deadline"][0].wait_for("guessing is open again", after=launched["deadline"])
    say("deadline", "/guess 42")
    say("guessing", "/guess 42")
    launched["start"] = await starter.private.wait_for("is starting in")
    for stage in ("beacon", "countdown", "start"):
        await card_of(tables[stage][0], launched[stage])
        say(stage, "/guess 41")
        say(stage, "/guess 42")
    for stage, (group, (ann, bob)) in tables.items():
        result = await group.wait_for(is_result_of(launched[stage]))
        assert "Exact! Bob" in result.text, stage
        assert await fragile.balance(ann) == ("990", "0")
        assert await fragile.balance(bob) in [("1000.7", "0"), ("1004.9", "0")]


async def has_tried_twice_more(workflow):
    """The first try may have begun before now. Each leaves a marker in the history."""

    async def tries():
        events = (await workflow.fetch_history()).events
        return sum(event.HasField("marker_recorded_event_attributes") for event in events)

    async def has_tried():
        return await tries() >= before + 2

    before = await tries()
    await until(has_tried)


async def test_guessing_reopens_once_the_bot_is_back_and_a_setup_goes_on(fragile):
    (quiet, (ann, bob)), (busy, (cyd, dee)) = (fragile.table(2, bot_admin=True) for _ in range(2))
    await begin_setup(fragile, bob, quiet)
    await answer(bob, "CHIP")
    cards = await asyncio.gather(
        start_target(fragile, ann, quiet), start_target(fragile, cyd, busy)
    )
    assert "3 of 4" in await guess(bob, quiet, "5")
    fragile.bot.kill()
    dee.say(busy, "/guess 40")
    for card in cards:
        await pass_deadline(fragile, card)

    async def awaits_the_bot():
        return [(await fragile.game(card)).timer.kind for card in cards] == ["deadline"] * 2

    await until(awaits_the_bot)
    for card in cards:
        await has_tried_twice_more(fragile.temporal.get_workflow_handle(game_id_of(card)))
    assert [(await fragile.game(card)).stage for card in cards] == [Stage.PLAYING] * 2

    await fragile.bot.start()

    for group, card, winner in zip((quiet, busy), cards, (bob, dee), strict=True):
        await group.wait_for("guessing is open again")
        await fragile.settled()
        await pass_deadline(fragile, card)
        assert (await group.wait_for(is_result_of(card))).mentions == [winner.id]
        assert sum("guessing is open again" in message.text for message in group.history) == 1
    assert "Token: CHIP\nTarget: 7 CHIP" in (await answer(bob, "7")).text
    noted = "SELECT true FROM moves WHERE game_id = $1 AND (move->>'after_outage')::bool"
    assert await fragile.database.value(noted, game_id_of(cards[1]))
