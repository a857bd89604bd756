"""Who reads what in which language, through Telegram."""

import pytest

from croupier.messaging.translator import LANGUAGES, translator_for
from tests.harness import game_id_of, has_button
from tests.players.kit import configure

RUSSIAN, SPANISH = translator_for("ru"), translator_for("es")


async def club(croupier, group_language, player_language):
    """A group whose admin has chosen its language, and two players."""
    [admin], players = croupier.players(1), croupier.players(2, language=player_language)
    group = croupier.telegram.add_group("Club", members=players, admins=[admin], bot_admin=True)
    panel = await configure(admin, group, "Language")
    await admin.press(panel, translator_for(group_language).plain("language.name"))
    return group, players


@pytest.mark.parametrize(
    ("ours", "mine", "stake", "wins", "refusal", "balance"),
    [
        ("es", "ru", "Apuesta 10 CHIP", "gana 16 CHIP", "должна быть больше нуля", "Ваш баланс"),
        ("ru", "en", "Ставка 10 CHIP", "выигрывает 16 CHIP", "more than zero", "Your balance"),
        ("en", "es-419", "Stake 10 CHIP", "wins 16 CHIP", "mayor que cero", "Tu saldo"),
    ],
    ids=["ru in es", "en in ru", "es in en"],
)
async def test_a_game_is_in_the_groups_language_and_answers_are_in_the_players(
    croupier, ours, mine, stake, wins, refusal, balance
):
    group, (ann, bob) = await club(croupier, ours, mine)
    shared, own = translator_for(ours).plain, translator_for(mine).plain
    join, roll, verify = (
        shared(f"button.{name}", stake="10 CHIP") for name in ("join", "roll", "verify")
    )
    assert refusal in (await croupier.ask(ann, group, "/dice 0")).text
    assert balance in (await croupier.ask(ann, group, "/balance")).text

    message = card = await croupier.ask(ann, group, "/dice 10", has_button(join))
    assert stake in card.text
    assert (await ann.press(card, join)).text == own("refusal.already_seated")
    assert (await bob.press(card, join)).text == own("toast.joined", stake="10 CHIP")
    while not message.button(verify):
        message = await group.wait_for(lambda m: m.button(roll) or m.button(verify), after=message)
        if message.button(roll):
            await {ann.id: ann, bob.id: bob}[message.mentions[0]].press(message, roll)
    assert game_id_of(message) == game_id_of(card)
    assert wins in message.text


@pytest.mark.parametrize(("command", "key"), [("/play", "menus.play"), ("/dice", "dice.choose")])
async def test_a_questions_buttons_are_in_the_language_of_its_text(croupier, command, key):
    group, (ann, _) = await club(croupier, "es", "ru")
    question = await croupier.ask(ann, group, command)
    assert (question.text, question.buttons[-1].text) == (SPANISH.plain(key), "Cancelar")


async def test_a_player_whose_language_telegram_does_not_give_gets_the_groups(croupier):
    group, (ann, _) = await club(croupier, "es", None)
    assert "mayor que cero" in (await croupier.ask(ann, group, "/dice 0")).text
    card = await croupier.ask(ann, group, "/dice 10", has_button("Unirme"))
    assert (await ann.press(card, "Unirme")).text == "Ya tienes asiento."


async def test_a_chosen_language_replaces_the_apps_at_once(croupier):
    [ann] = croupier.players(1, language="es")
    chosen = await croupier.ask(ann, ann.private, "/language русский")
    assert chosen.text == RUSSIAN.plain("language.chosen")
    assert "Ваш баланс" in (await croupier.ask(ann, ann.private, "/balance")).text


@pytest.mark.parametrize("language", [*LANGUAGES, "de"])
async def test_each_app_gets_the_menus_in_its_language_or_else_in_english(croupier, language):
    [ann], tr = croupier.players(1, language=language), translator_for(language)
    for chat in (ann.private, croupier.telegram.add_group("Club", members=[ann])):
        menu = {line["command"]: line["description"] for line in croupier.telegram.menu(chat, ann)}
        assert "help" in menu
        assert menu == {name: tr.plain(f"menu.{name}") for name in menu}
