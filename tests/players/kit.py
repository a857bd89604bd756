"""What players and admins do, in the tests of their protections and settings."""

from croupier.players.identity import meet_all
from croupier.players.people import Seen, player_by_id
from tests.chains.solana_kit import SOL
from tests.harness import answer_to, has_button

TERMS = {"terms_url": "https://example.org/terms/", "minimum_age": 21, "support_contact": "@help"}


async def answer(user, text, chat=None, wanted="", **options):
    """The answer, or the first new message with the `wanted` button."""
    if not wanted:
        return await answer_to(user, chat or user.private, text, **options)
    sent = user.say(chat or user.private, text, **options)
    return await user.wait_for(lambda m: m.serial > sent.serial and m.button(wanted), after=sent)


async def choose(user, message, word, wanted):
    toast = await user.press(message, word)
    assert not toast.alert, toast.text
    return await user.wait_for(wanted, after=message)


async def fund(casino, user):
    terms = await answer(user, "/deposit SOL")
    card = await choose(user, terms, "Confirm", has_button("Copy"))
    casino.chains.solana.fund(card.button("Copy").copy_text, 5 * SOL)
    await user.private.wait_for("has arrived", after=card)


def club(house, members=1, **options):
    """A group, its admin, and other members."""
    admin, *others = house.players(members + 1)
    group = house.telegram.add_group("Club <b>", members=others, admins=[admin], **options)
    return group, admin, *others


async def press_through(admin, panel, *labels):
    """Each press edits the panel in place."""
    for label in labels:
        revision = panel.revision
        toast = await admin.press(panel, label)
        assert not toast.alert, toast.text
        await admin.private.wait_for(lambda m, old=revision: m is panel and m.revision > old)
    return panel


async def configure(admin, group, *labels, **where):
    panel = await answer(admin, "/settings@croupier_bot", group, "Games", **where)
    return await press_through(admin, panel, *labels)


async def meet(database, daily_chips, user_id, name, username):
    known = await player_by_id(database, user_id)
    seen = [Seen(user_id, name, username)]
    return (await meet_all(database, daily_chips, seen, {user_id: known} if known else {}))[user_id]
