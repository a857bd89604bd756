"""Setting up and playing Target, as a member would."""

import time

import pytest

from croupier.play.uptime import up_since
from tests.harness import answer_to, game_id_of, has_button, until

# Games last as long as a test asks, and the rest is as short as it can be.
BRISK = {"target_shortest_seconds": 1, "target_countdown_seconds": 0.2, "target_reopen_seconds": 2}
ANSWERS = {
    "asset": "CHIP",
    "target": "42",
    "least": "1",
    "most": "100",
    "duration": "10m",
    "split": "90/10",
    "pool": "none",
}


@pytest.fixture(scope="session")
async def gallery(start_croupier):
    async with start_croupier(**BRISK) as croupier:
        yield croupier


def is_page(message):
    return message.button("Discard")


async def begin_setup(croupier, creator, group, **where):
    invitation = await croupier.ask(creator, group, "/target", has_button("Set up"), **where)
    return await follow(creator, invitation.button("Set up").url)


async def follow(user, url, wanted=is_page):
    return await user.private.wait_for(wanted, after=user.follow(url))


async def answer(user, text):
    return await told(user, user.private, text)


async def choose(user, page, word):
    toast = await user.press(page, word)
    assert not toast.alert, toast.text
    return await user.private.wait_for(lambda m: is_page(m) and m.serial > page.serial)


async def set_up(croupier, creator, group, topic=None, **answers):
    """The summary, with its Start Game button."""
    await begin_setup(croupier, creator, group, topic=topic)
    for text in (ANSWERS | answers).values():
        page = await answer(creator, text)
        assert is_page(page), page.text
    return page


async def press_start(creator, summary):
    """The creator's confirmation, which names the game."""
    toast = await creator.press(summary, "Start Game")
    assert "starting" in toast.text, toast.text
    return await creator.private.wait_for("is starting in", after=summary)


async def card_of(group, launched, timeout=30):  # noqa: ASYNC109
    game_id = game_id_of(launched)
    return await group.wait_for(
        lambda m: m.button("My attempts") and game_id_of(m) == game_id,
        after=group.history[0],
        timeout=timeout,
    )


async def start_target(croupier, creator, group, **answers):
    """The card of a game that takes guesses."""
    summary = await set_up(croupier, creator, group, **answers)
    return await card_of(group, await press_start(creator, summary))


async def told(player, group, text, **options):
    """The bot's answer to this player alone."""
    return await answer_to(player, group, text, personal=True, **options)


async def pass_deadline(croupier, card):
    """From now on a guess is late."""

    async def has_caught_up():
        since = await up_since(croupier.database)
        return since is None or since < time.time()

    # A deadline in the first moments after a start counts as one in an outage.
    await until(has_caught_up)
    await croupier.pass_time(card, (await croupier.game(card)).deadline - time.time())


async def guess(player, group, amount, **options):
    return (await told(player, group, f"/guess {amount}", **options)).text
