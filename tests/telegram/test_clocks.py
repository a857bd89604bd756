"""No clock runs on a game that its players cannot see, or while the bot cannot hear them."""

import asyncio
import re
import time
from contextlib import contextmanager

import aiohttp
import pytest

from croupier.play.tables.store import unfinished_games
from croupier.players.people import group_by_telegram_id
from tests.harness import has_button, is_result_of, until
from tests.telegram.target_kit import BRISK, guess, pass_deadline, start_target
from tests.telegram.test_dice import started


@contextmanager
def held_up(croupier, group, words):
    """The group's messages with these words get no further than Telegram's door."""

    def matches(call):
        return int(call["chat_id"]) == group.id and words in call.get("text", "")

    fault = croupier.telegram.fail("sendMessage", 429, times=10**6, when=matches)
    yield lambda: fault.times < 10**6
    fault.times = 0


async def only_game(croupier, group):
    known = await group_by_telegram_id(croupier.database, group.id)
    found = known and await unfinished_games(croupier.database, known.id)
    return found and found[0].game


async def age(croupier, game, seconds):
    """As if its unseen message had been queued that long ago."""
    query = """UPDATE games
        SET state = jsonb_set(state::jsonb, '{clock,started_at}', $2::text::jsonb) WHERE id = $1"""
    await croupier.database.execute(query, game.id, str(game.clock.started_at - seconds))
    await croupier.pass_time(type("Card", (), {"text": game.id}), seconds)


async def test_a_turn_begins_when_its_prompt_is_in_the_chat(croupier):
    group, (ann, bob), card, prompt = await started(croupier)
    with held_up(croupier, group, "your turn") as was_tried:
        await ann.press(prompt, "Roll")
        await until(was_tried)
        await age(croupier, await croupier.game(card), 100)

        async def is_put_back():
            return (await croupier.game(card)).turn_ends_at > time.time() + 50

        await until(is_put_back)
    late = await group.wait_for(lambda m: m.button("Roll") and m.mentions == [bob.id])
    game = await croupier.game(card)
    assert game.turn == 1 and game.turn_ends_at - late.sent_at > 55


async def test_a_lobby_lasts_from_when_its_card_is_in_the_chat(croupier):
    group, (ann,) = croupier.table(1)
    with held_up(croupier, group, "Players") as was_tried:
        ann.say(group, "/ruglette 1 3 1 15s")
        await until(was_tried)
        await age(croupier, await only_game(croupier, group), 100)
    card = await group.wait_for(has_button("Join"))
    assert (await croupier.game(card)).timer.at - card.sent_at > 10


async def test_eliminations_fall_due_from_when_the_trigger_is_in_the_chat(croupier):
    group, (ann, bob) = croupier.table(2)
    card = await croupier.ask(ann, group, "/survivor 10", has_button("Join"))
    await bob.press(card, "Join")
    with held_up(croupier, group, "Still in") as was_tried:
        await croupier.bring_timer(card)
        await until(was_tried)
        await age(croupier, await croupier.game(card), 100)
    shown = await group.wait_for(has_button("Trigger"))
    game = await croupier.game(card)
    assert not game.eliminations and game.next_due_at - shown.sent_at > 5


async def test_a_game_that_is_never_seen_settles_after_a_bounded_wait(start_croupier):
    async with start_croupier(announcement_seconds=2, dice_lobby_seconds=1) as croupier:
        group, (ann,) = croupier.table(1)
        with held_up(croupier, group, "Players") as was_tried:
            ann.say(group, "/dice 10")
            await until(was_tried)

            async def is_refunded():
                return await croupier.balance(ann) == ("1000", "0")

            await until(is_refunded)


async def test_players_whose_group_is_closed_to_the_bot_play_on_in_private(croupier):
    group, (ann, bob), card, prompt = await started(croupier)
    group.mute_bot()
    await ann.press(prompt, "Roll")
    own = await bob.private.wait_for(has_button("Roll"))
    assert "You rolled" in (await bob.press(own, "Roll")).text
    await ann.private.wait_for(is_result_of(card))


async def test_a_questions_time_starts_when_it_is_sent(croupier):
    group, (ann,) = croupier.table(1)
    with held_up(croupier, group, "Choose a stake") as was_tried:
        ann.say(group, "/dice")
        await until(was_tried)
        query = "UPDATE questions SET expires_at = now() WHERE user_id = $1"
        await croupier.database.execute(query, ann.id)
        sent = ann.say(group, "hello")
    await ann.press(await ann.wait_for("Choose a stake", after=sent), "10 CHIP · 2")
    assert await croupier.balance(ann) == ("990", "10")


async def health_of(process):
    port = re.findall(r"serves=metrics host=\S+ port=(\d+)", process.log.read_text())[-1]
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as answer:
        return answer.status


@pytest.mark.system
async def test_target_waits_for_its_card_and_for_a_guess_that_the_bot_could_not_hear(
    start_croupier,
):
    async with start_croupier(**BRISK) as croupier:
        group, (ann, bob, cyd) = croupier.table(3, bot_admin=True)
        with held_up(croupier, group, "Guess from") as was_tried:
            starting = asyncio.create_task(start_target(croupier, ann, group, pool="100"))
            await until(was_tried)
            game = await only_game(croupier, group)
            await age(croupier, game, game.terms.seconds + 1)
        card = await starting
        assert (await croupier.game(card)).deadline - card.sent_at > game.terms.seconds - 5

        await guess(bob, group, "5")
        fault = croupier.telegram.fail("getUpdates", 502, times=10**6)
        await until(lambda: fault.times < 10**6)
        cyd.say(group, "/guess 42")
        await pass_deadline(croupier, card)

        async def is_down():
            return await health_of(croupier.bot) == 503

        await until(is_down)
        assert (await croupier.game(card)).ending is None
        fault.times = 0
        assert (await group.wait_for(is_result_of(card))).mentions == [cyd.id]
