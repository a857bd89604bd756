"""Target's invitation and private set-up."""

import asyncio

import pytest

from croupier.settings import SettingsError, settings_from
from tests.harness import has_button, is_result_of, until
from tests.telegram.target_kit import (
    answer,
    begin_setup,
    card_of,
    choose,
    follow,
    press_start,
    set_up,
    start_target,
    told,
)


async def test_it_starts_from_play_by_buttons_alone(gallery):
    group, (ann,) = gallery.table(1, bot_admin=True)
    menu = await gallery.ask(ann, group, "/play", has_button("Target"))
    page = await follow(ann, (await ann.press(menu, "Target")).url)
    page = await choose(ann, page, "CHIP")
    assert "Let the bot draw it" in page.buttons[0].text
    for word in ("draw it", "1 CHIP", "100 CHIP", "5 min", "80% winner", "50 CHIP"):
        page = await choose(ann, page, word)
    assert "one of 100 amounts, in steps of 1 CHIP" in page.text

    start = page.button("Start Game").data
    card = await card_of(group, await press_start(ann, page))

    for fact in ("1 CHIP to 100 CHIP", "80% to the winner, 20% burned", "Pool 50 CHIP"):
        assert fact in card.text
    assert "Only the operator could know it" in card.text
    assert await gallery.balance(ann) == ("950", "50")
    assert "has been used" in (await ann.press_data(page, start)).text


async def test_only_its_member_can_use_a_setup(gallery):
    group, (ann, bob) = gallery.table(2, bot_admin=True)
    page = await begin_setup(gallery, ann, group)
    invitation = await group.wait_for(has_button("Set up"), after=group.history[0])
    link = invitation.button("Set up").url
    refusal = await follow(bob, link, "somebody else's")
    assert "somebody else's" in (await bob.press_data(refusal, page.button("CHIP").data)).text
    assert "do not know that command" in (await answer(bob, "CHIP")).text
    await ann.press(page, "Discard")
    await follow(ann, link, "has been used or has expired")
    await until(lambda: invitation.deleted)


async def test_each_step_names_what_is_wrong_and_asks_on(gallery):
    group, (ann,) = gallery.table(1, bot_admin=True)
    await begin_setup(gallery, ann, group)
    for typed, reply in [
        ("DOGE", "not an asset here"),
        ("$chip", "hidden target"),
        ("0", "more than zero"),
        ("1.234", "at most 2 decimals"),
        ("9" * 200, "longer than 100"),
        ("\u200b42,5 chips ", "Target: 42.5 CHIP"),
        ("43", "minimum cannot be above the target"),
        ("42.5", "maximum guess"),
        ("42", "maximum cannot be below the target"),
        ("42.5", "above the minimum, 42.5 CHIP"),
        ("1 000", "Maximum: 1000 CHIP"),
        ("30", "cannot read “30” as a time"),
        ("25h", "from 1 s to 1 d"),
        ("11 min", "Only the group's admins may start a Target longer than 10 min"),
        ("1m 30s", "Duration: 90 s"),
        ("80/30", "add up to 100, not 110"),
        ("0/100", "at least 1 for the winner"),
        ("85% 15%", "85% winner, 15% burn"),
        ("1001", "do not have 1001 CHIP"),
        ("all", "Starting pool: 1000 CHIP"),
    ]:
        assert reply in (await answer(ann, typed)).text, typed
    assert await gallery.balance(ann) == ("1000", "0")


async def test_an_ambiguous_amount_is_asked_about(gallery):
    group, (ann,) = gallery.table(1, bot_admin=True)
    await begin_setup(gallery, ann, group)
    await answer(ann, "CHIP")
    question = await answer(ann, "50,000")
    assert [button.text for button in question.buttons[:2]] == ["50 CHIP", "50000 CHIP"]
    smaller = question.button("50 CHIP").data
    assert "Target: 50000 CHIP" in (await choose(ann, question, "50000 CHIP")).text
    assert "has been answered" in (await ann.press_data(question, smaller)).text


async def test_a_step_can_be_redone_and_only_the_latest_summary_starts(gallery):
    group, (ann,) = gallery.table(1, bot_admin=True)
    summary = await set_up(gallery, ann, group)
    start = summary.button("Start Game").data
    await choose(ann, summary, "Target")
    page = await answer(ann, "500")
    assert "What is the maximum" in page.text
    assert "What is the minimum" in (await choose(ann, page, "Back")).text
    await answer(ann, "400")
    latest = await answer(ann, "600")
    assert "has moved on" in (await ann.press_data(summary, start)).text
    card = await card_of(group, await press_start(ann, latest))
    assert "400 CHIP to 600 CHIP" in card.text
    assert "Ann chose the target and cannot guess. They know it, and the operator" in card.text


async def test_a_chains_own_coin_burns_nothing_and_is_what_a_bare_guess_means(gallery):
    await gallery.database.execute(
        "INSERT INTO assets (id, ticker, decimals, chain, enabled)"
        " VALUES ('solana', 'SOL', 9, 'solana', true)"
    )
    group, (ann, bob) = gallery.table(2, bot_admin=True)
    page = await begin_setup(gallery, ann, group)
    for word in ("SOL", "draw it", "0.001 SOL", "0.1 SOL", "5 min", "No starting pool"):
        page = await choose(ann, page, word)
    assert "SOL cannot be burned" in page.text
    assert not page.button("Split")
    card = await card_of(group, await press_start(ann, page))
    assert "100% to the winner, 0% burned" in card.text
    assert "do not have 0.05 SOL" in (await told(bob, group, "/tip 0.05", reply_to=card)).text
    assert "played in SOL, not in CHIP" in (await told(bob, group, "/guess 0.05 chip")).text

    await ann.press(card, "Cancel")
    result = await group.wait_for(is_result_of(card))
    await gallery.database.execute("UPDATE assets SET enabled = false WHERE id = 'solana'")
    assert "no longer offered" in (await bob.press(result, "Rematch")).text


async def test_it_says_what_the_bot_is_missing(gallery, monkeypatch):
    group, (ann,) = gallery.table(1)
    refusal = await told(ann, group, "/target")
    assert "not an admin of the group and my privacy mode is on" in refusal.text
    monkeypatch.setattr(gallery.telegram, "privacy_mode", False)
    summary = await set_up(gallery, ann, group)
    monkeypatch.setattr(gallery.telegram, "privacy_mode", True)
    assert "Make me an admin" in (await ann.press(summary, "Start Game")).text
    group.mute_bot()
    assert "Add or unmute me" in (await ann.press(summary, "Start Game")).text
    await gallery.ask(ann, ann.private, "/target", "works in a group")


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        (lambda group, ann: group.add_member(ann, admin=False), "Only the group's admins"),
        (lambda group, ann: group.remove_member(ann), "no longer in that group"),
    ],
)
async def test_start_game_checks_the_creator_again(gallery, change, refusal):
    group, (ann,) = gallery.table(1, bot_admin=True)
    group.add_member(ann, admin=True)
    summary = await set_up(gallery, ann, group, duration="24h")
    change(group, ann)
    assert refusal in (await ann.press(summary, "Start Game")).text


async def test_a_starting_pool_that_has_been_spent_starts_nothing_and_keeps_the_setup(gallery):
    group, (ann, bob) = gallery.table(2, bot_admin=True)
    summary = await set_up(gallery, ann, group, pool="1000")
    await told(ann, group, "/tip 1", reply_to=bob.say(group, "hi"))
    assert "do not have 1000 CHIP" in (await ann.press(summary, "Start Game")).text
    await told(bob, group, "/tip 1", reply_to=ann.say(group, "hi"))
    await press_start(ann, summary)


async def test_one_runs_at_a_time_in_a_topic(gallery):
    group, players = gallery.table(2, bot_admin=True, forum=True)
    summaries = [await set_up(gallery, player, group) for player in players]
    presses = (p.press(page, "Start Game") for p, page in zip(players, summaries, strict=True))
    refused = [toast.text for toast in await asyncio.gather(*presses) if toast.alert]
    assert len(refused) == 1
    assert "one game at a time" in refused[0]
    await gallery.ask(players[0], group, "/target", "one game at a time")
    topic = group.add_topic("Side", players[0])
    assert (await start_target(gallery, players[0], group, topic=topic)).topic == topic


async def test_a_setup_follows_its_group_through_an_upgrade(gallery):
    group, (ann,) = gallery.table(1, bot_admin=True, supergroup=False)
    summary = await set_up(gallery, ann, group)
    upgraded = group.migrate()
    await gallery.settled()
    assert await card_of(upgraded, await press_start(ann, summary))


@pytest.mark.parametrize("name", ["target_member_longest_seconds", "target_countdown_seconds"])
def test_durations_that_contradict_each_other_are_refused_by_name(name):
    with pytest.raises(SettingsError, match=f"CROUPIER_{name.upper()} must"):
        settings_from({name: 10})
