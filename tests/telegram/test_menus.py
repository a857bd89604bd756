"""/play, /games and /rules."""

import pytest

from croupier.games.kinds import KINDS
from tests.harness import game_id_of, has_button, until


async def choose(player, message, *labels):
    """Presses each label on the message that the press before brought."""
    for label in labels:
        marker = player.say(player.private, "/start")
        await player.press(message, label)
        message = await message.chat.wait_for(
            lambda m, asked=message: m.buttons and m is not asked, after=marker
        )
    return message


@pytest.mark.parametrize(
    ("game", "table", "terms"),
    [
        ("Dice", "50 CHIP · 4", {"stake": 5000, "seats": 4}),
        ("Survivor", "50 CHIP · 1 min", {"stake": 5000, "wait_seconds": 60}),
        ("Ruglette", "10 CHIP · 5/10", {"stake": 1000, "seats": 10, "losers": 5}),
    ],
)
async def test_a_game_starts_by_buttons_alone(croupier, game, table, terms):
    group, (ann, bob) = croupier.table(2)
    menu = await croupier.ask(ann, group, "/play", has_button(game))
    assert [button.text for button in menu.buttons] == [*map(str.title, KINDS), "Cancel"]
    assert "somebody else" in (await bob.press(menu, game)).text
    opened = await croupier.game(await choose(ann, menu, game, table))
    assert (opened.kind, opened.roster) == (game.lower(), [ann.id])
    assert opened.terms.model_dump(include=set(terms)) == terms


async def test_target_in_the_menu_leads_to_its_private_set_up(croupier):
    group, [ann] = croupier.table(1, bot_admin=True)
    menu = await croupier.ask(ann, group, "/play", has_button("Target"))
    opened = ann.follow((await ann.press(menu, "Target")).url)
    await ann.private.wait_for(lambda message: message.buttons, after=opened)


async def test_games_lists_what_is_open_and_brings_each_card_down_once_a_minute(croupier):
    group, (ann, bob, cyd) = croupier.table(3, bot_admin=True)
    old = [
        await croupier.ask(ann, group, command, has_button("Join"))
        for command in ("/dice 10 4", "/survivor 10")
    ]
    await croupier.settled()
    asked = bob.say(group, "/games")
    for _ in range(10):
        cyd.say(group, "/games")
    await croupier.settled()

    *cards, listing = [m for m in group.messages if m.from_bot and not m.visible_to]
    assert [game_id_of(card) for card in cards] == [game_id_of(card) for card in old]
    assert all(card.serial > asked.serial for card in cards)
    assert f"Dice {game_id_of(old[0])}: open · 1 👤 · pot 10 CHIP" in listing.text
    await bob.press(cards[0], "Join")
    await until(lambda: "Ann, Bob" in cards[0].text)


async def test_games_leaves_a_card_in_its_own_topic(croupier):
    group, [ann] = croupier.table(1, forum=True)
    await croupier.ask(ann, group, "/games", "No game is open")
    topic = group.add_topic("Games", ann)
    card = await croupier.ask(ann, group, "/survivor 10", has_button("Join"), topic=topic)
    await croupier.ask(ann, group, "/games", game_id_of(card))
    await croupier.settled()
    assert not card.deleted


async def test_rules_give_each_games_odds_and_fees_and_all_fit_one_message(croupier):
    group, [ann] = croupier.table(1)
    survivor = await croupier.ask(ann, group, "/rules Survivor")
    for fact in ("10 min", "30 min", "every 10 s", "11 s", "1 min overdue", "1 in N", "no fee"):
        assert fact in survivor.text
    assert "L in N chance" in (await croupier.ask(ann, group, "/rules ruglette")).text
    everything = await croupier.ask(ann, group, "/rules")
    assert all(f"/{kind}" in everything.text for kind in KINDS)
