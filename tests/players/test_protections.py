import asyncio
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import croupier
from croupier.cli import main
from croupier.demo.playground.deposits import deposit
from croupier.games.proofs.seats import Seat
from croupier.players.policies.deny import is_denied
from croupier.problem import Problem
from croupier.staff.actions.people import add_denial, remove_denial
from croupier.staff.audit_log import shell_actor
from croupier.telegram.inbox.flood import WINDOW_SECONDS, Flood
from tests.chains.solana_kit import new_address
from tests.harness import has_button
from tests.players.kit import TERMS, answer, choose, fund
from tests.telegram import target_kit


async def staff(house, action, *arguments):
    async with house.database.transaction() as tx:
        return await action(tx, shell_actor(), *arguments)


async def tipped(casino, count):
    """A group whose first player has confirmed the terms. The others hold SOL, and have not."""
    group, players = casino.croupier.table(count, bot_admin=True)
    await fund(casino, players[0])
    for player in players[1:]:
        greeted = player.say(group, "hello")
        await casino.croupier.ask(players[0], group, "/tip 1 SOL", "tipped", reply_to=greeted)
    return group, players


async def test_the_terms_are_confirmed_once_and_then_the_address_is_shown(house):
    group, [ann] = house.table(1)
    await answer(ann, "/dice 10", group, "Join")
    question = await answer(ann, "/deposit SOL")
    assert all(str(fact) in question.text for fact in TERMS.values())
    await ann.press(question, "Cancel")
    await choose(ann, await answer(ann, "/deposit SOL"), "Confirm", has_button("Copy"))
    assert (await answer(ann, "/deposit SOL")).button("Copy")

    query = "UPDATE players SET accepted_terms = '18+ older terms' WHERE id = $1"
    await house.database.execute(query, ann.id)
    assert (await answer(ann, "/deposit SOL")).button("Confirm")


async def test_a_join_that_needs_terms_leads_to_them_and_back_to_the_game(casino, house):
    group, [ann, bob] = await tipped(casino, 2)
    [broke] = house.players(1)
    card = await answer(ann, "/dice 0.5 SOL 3", group, "Join")
    for user, then in ((bob, "Nothing is staked yet"), (broke, "0.5 SOL")):
        link = (await user.press(card, "Join")).url
        question = await user.private.wait_for(has_button("Confirm"), after=user.follow(link))
        way_back = await choose(user, question, "Confirm", has_button("Back"))
        assert then in way_back.text
        assert way_back.button("Back").url.endswith(f"/{card.id}")
    assert await house.balance(bob, "SOL") == ("1", "0")
    assert "You are in" in (await bob.press(card, "Join")).text


async def test_a_command_a_starting_pool_and_a_guess_go_on_after_the_terms(casino, house):
    group, [_, bob, cyd, dee] = await tipped(casino, 4)
    question = await answer(bob, "/dice 0.5 SOL", group, "Confirm")
    assert await house.balance(bob, "SOL") == ("1", "0")
    await choose(bob, question, "Confirm", has_button("Join"))

    plan = {"asset": "SOL", "target": "0.3", "least": "0.1", "most": "0.5", "duration": "1m"}
    await target_kit.begin_setup(house, cyd, group)
    for step in (*plan.values(), "0.2"):
        summary = await target_kit.answer(cyd, step)
    question = await choose(cyd, summary, "Start Game", has_button("Confirm"))
    await target_kit.card_of(group, await choose(cyd, question, "Confirm", "is starting in"))

    await dee.press(await answer(dee, "/guess 0.1", group, "Confirm"), "Confirm")
    held = [(await house.balance(user, "SOL"))[1] for user in (bob, cyd, dee)]
    assert held == ["0.5", "0.2", "0.1"]


async def test_the_playgrounds_one_click_deposit_confirms_the_terms(casino, house):
    [ann] = house.players(1)
    await deposit(ann, "SOL", casino.chains.faucets["SOL"])
    assert await house.balance(ann, "SOL") == ("5", "0")


async def test_a_denied_user_is_not_served_until_taken_off_the_list(house):
    group, [ann, bob] = house.table(2, bot_admin=True)
    await staff(house, add_denial, str(bob.id), "Not yet met")
    card = await answer(ann, "/dice 10 3", group, "Join")
    assert "does not serve" in (await bob.press(card, "Join")).text
    assert "does not serve" in (await answer(bob, "/deposit")).text
    await house.ask(ann, group, "/tip 1", "cannot be tipped", reply_to=bob.say(group, "hello"))
    await staff(house, remove_denial, f"@{bob.username}", "")
    assert "You are in" in (await bob.press(card, "Join")).text
    log = "SELECT array_agg(action ORDER BY id) FROM audit_log WHERE subject = $1"
    assert await house.database.value(log, str(bob.id)) == ["deny", "allow"]


async def test_nothing_is_withdrawn_to_a_denied_address(casino, house):
    [ann], address = house.players(1), new_address()
    await fund(casino, ann)
    quote = await answer(ann, f"/withdraw 1 SOL {address}")
    await staff(house, add_denial, address, "")
    assert "does not send to that address" in (await ann.press(quote, "Confirm")).text
    assert await house.balance(ann, "SOL") == ("5", "0")

    await staff(house, add_denial, " 0x" + "AB" * 20, "")
    assert await is_denied(house.database, "0x" + "aB" * 20)
    with pytest.raises(Problem, match="not a user ID"):
        await staff(house, add_denial, "0x" + "ab" * 19, "")


async def test_the_command_line_keeps_the_deny_list_and_erases(house):
    [ann], address = house.players(1), new_address()
    await answer(ann, "/balance")
    variables = {"CROUPIER_DATABASE_URL": house.settings.postgres_url}

    async def run(*arguments):
        return (await asyncio.to_thread(CliRunner().invoke, main, arguments, env=variables)).output

    assert "now on the deny list" in await run("deny", "add", address, "--reason", "Stolen")
    assert re.search(f"{address}.*Stolen", await run("deny", "list"))
    assert "off the deny list" in await run("deny", "remove", address)
    assert "not on the deny list" in await run("deny", "remove", address)
    assert "are erased" in await run("erase", f"@{ann.username}")
    assert not await tables_with(house.database, ann.username)


async def test_a_flood_is_refused_aloud_and_holds_up_nobody_else(house):
    group, [ann, bob, cyd] = house.table(3)
    card, limit = await answer(ann, "/dice 10 3", group, "Join"), house.settings.flood_limit
    toasts = await asyncio.gather(*(bob.press(card, "Leave") for _ in range(limit + 2)))
    assert ["Too many presses" in each.text for each in toasts] == [False] * limit + [True] * 2

    for _ in range(limit + 5):
        cyd.throw_dice(group, reply_to=card)
    await cyd.private.wait_for("I will ignore yours for")
    assert "You are in" in (await cyd.press(card, "Join")).text
    assert sum(message.from_bot for message in cyd.private.history) == 1


def test_a_flood_is_forgotten_when_its_spell_ends():
    flood = Flood()
    counts = [flood.count("ann", at).updates for at in (0, 1, WINDOW_SECONDS - 1, WINDOW_SECONDS)]
    assert counts == [1, 2, 3, 1]


async def test_telegrams_language_code_does_not_overwrite_a_chosen_language(house):
    [ann] = house.players(1, language="de")

    async def language():
        await answer(ann, "/balance")
        return await house.database.value("SELECT language FROM players WHERE id = $1", ann.id)

    await choose(ann, await answer(ann, "/language"), "English", "I will speak English")
    ann.first_name = "Anne"
    assert await language() == "en"
    await answer(ann, "/language auto")
    assert await language() == "de"
    assert "I speak: English" in (await answer(ann, "/language Klingon")).text


async def tables_with(database, text):
    names = await database.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    query = "SELECT true FROM {} t WHERE strpos(lower(t::text), lower($1)) > 0"
    return {name for (name,) in names if await database.value(query.format(name), text)}


async def test_erasure_removes_names_everywhere_and_keeps_balances_and_proofs(house):
    group, [ann, bob] = house.table(2)
    ann.first_name = "Zenobia"
    card = await house.open_dice(group, [ann, bob], such_that=lambda g: ann.id in g.ending.winners)
    result = await house.play_dice(card, [ann, bob])
    await answer(bob, f"/tip 1,000 @{ann.username.upper()}")
    await answer(bob, f"/limits daily 5 CHIP @{ann.username}")
    group.remove_member(ann)
    house.telegram.fail("getChatMember", 500, when=lambda call: call["user_id"] == ann.id)
    await answer(bob, f"/tip 1 @{ann.username}", wanted="Confirm")
    proof, database = await house.proof(bob, result), house.database
    assert await tables_with(database, ann.username) == {"players", "wins", "outbox", "questions"}
    assert await tables_with(database, "Zenobia") == {"players", "outbox", "seats"}

    question = await choose(ann, await answer(ann, "/privacy"), "Erase", has_button("Confirm"))
    await choose(ann, question, "Confirm", "Your names are erased")
    assert "1006 CHIP" in (await answer(ann, "/balance")).text
    assert not await tables_with(database, ann.username) | await tables_with(database, "Zenobia")
    proof["seats"][0] = Seat(**proof["seats"][0]).erased().model_dump()
    assert await house.proof(bob, result) == proof

    await choose(ann, await answer(ann, "/privacy"), "Use my name", "use your name again")
    assert "Zenobia" in (await answer(ann, "/stats")).text


def test_no_mini_app_is_ever_attached(house):
    """Telegram's terms would then allow only TON."""
    ways_in = re.compile(r"web_?app|menu_?button|startapp|startattach", re.IGNORECASE)
    package = Path(croupier.__file__).parent
    shipped = [*package.rglob("*.py"), *package.rglob("*.ftl"), *package.parent.glob("*.py")]
    production = [path for path in shipped if package / "demo" not in path.parents]
    assert len(production) > 100
    assert [path for path in production if ways_in.search(path.read_text())] == []
    assert "setMyCommands" in house.telegram.calls
    assert not ways_in.search(str([m.keyboard for m in house.telegram.messages.values()]))
    assert not ways_in.search(str(house.telegram.calls))
