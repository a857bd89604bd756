from unittest.mock import patch

import pytest
from solders.account import Account
from solders.pubkey import Pubkey
from solders.system_program import ID as SYSTEM_PROGRAM

from tests.chains.solana_kit import SOL, new_address
from tests.harness import has_button, until
from tests.payments.casino import open_casino

OPERATOR = 424242


@pytest.fixture(scope="module")
async def casino(start_croupier, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chains")
    # No watchdog: it would take the emptied hot wallet for a theft, and alert about that instead.
    settings = {"operator_ids": [OPERATOR], "solvency_seconds": 10**8}
    async with open_casino(start_croupier, folder, **settings) as casino:
        yield casino


async def test_a_deposit_address_is_personal_lasting_and_never_shown_to_the_group(casino):
    group, [ann] = casino.croupier.table(1)
    bob = casino.croupier.telegram.add_user("Bob", started=False)
    group.add_member(bob)
    address = await casino.deposit(ann, SOL)
    again = await casino.croupier.ask(ann, group, "/deposit@croupier_bot", has_button("Copy"))
    assert again.chat is ann.private
    assert again.button("Copy").copy_text == address
    assert again.photo.startswith(b"\x89PNG")
    link = await casino.croupier.ask(bob, group, "/deposit@croupier_bot", has_button("private"))
    bob.follow(link.button("private").url)
    assert address not in (await bob.private.wait_for(has_button("Copy"))).text
    assert address not in group.transcript()
    assert "play money" in (await casino.ask(ann, "/deposit CHIP")).text
    assert "SOL, DD, MORE" in (await casino.ask(ann, "/deposit doge")).text


async def test_a_bad_withdrawal_names_its_cause_shows_an_example_and_moves_nothing(casino):
    [user], to = casino.croupier.players(1), new_address()
    mint = casino.chains.solana.create_mint()
    own = await casino.deposit(user, 10 * SOL)
    causes = {
        "": "amount is missing",
        "1 SOL": "address to send it to is missing",
        f"0.0001 SOL {to}": "minimum withdrawal is 0.00089088 SOL",
        f"-1 SOL {to}": "negative",
        f"{'9' * 200} SOL {to}": "too long",
        f"0.0000000001 {to}": "at most 9 decimals",
        f"1 CHIP {to}": "play money",
        f"1 DOGE {to}": "not an asset",
        f"1 SOL {to[:20]}": "not a Solana address",
        "1 SOL 0x" + "ab" * 20: "another chain",
        f"1 SOL eip155:1:{to}": "another chain",
        f"1 SOL {mint}": "mint",
        f"1 SOL {own}": "your deposit address",
        f"1 SOL {casino.chains.hot_wallets['solana']}": "my own addresses",
        f"1 SOL {to} {to}": "did not expect",
    }
    for typed, cause in causes.items():
        assert "Example" in (await casino.ask(user, f"/withdraw {typed}", cause)).text
    assert await casino.croupier.balance(user, "SOL") == ("10", "0")


async def test_a_withdrawal_as_people_type_it_gets_the_same_quote(casino):
    (group, [user]), to = await casino.table(1), new_address()
    for typed in (
        f"0,5 sol to {to}",
        f"{to} .5SOL",
        f"0.5 <{to}>",
        f"SOL 0.5 solana:{to}?label=Mine",
    ):
        assert to in (await casino.ask(user, f"/withdraw {typed}", "Withdraw 0.5 SOL")).text
    ambiguous = await casino.ask(user, f"/withdraw 1,000 SOL {to}", "two ways")
    await user.press(ambiguous, "1 SOL")
    await user.press(await user.private.wait_for("Withdraw 1 SOL", after=ambiguous), "Cancel")
    await casino.croupier.ask(user, group, f"/withdraw@croupier_bot 10 {to}", "up to 9.9999947 SOL")
    assert "9.99" not in group.transcript()
    assert await casino.croupier.balance(user, "SOL") == ("10", "0")


async def test_of_two_quotes_for_the_same_money_only_one_can_be_confirmed(casino):
    (_, [user]), to = await casino.table(1), new_address()
    quotes = [await casino.ask(user, f"/withdraw 6 {to}", has_button("Confirm")) for _ in range(2)]
    toasts = [await user.press(quote, "Confirm") for quote in quotes]
    assert "do not have" in toasts[1].text
    await user.private.wait_for("is final")
    assert casino.chains.solana.balance(to) == 6 * SOL


async def test_a_join_without_the_stake_leads_to_a_deposit_and_back(casino):
    group, (host, guest) = await casino.table(2, SOL // 2)
    await casino.deposit(host, 2 * SOL)
    card = await casino.croupier.ask(host, group, "/dice@croupier_bot 2 SOL 3", has_button("Join"))
    guest.follow((await guest.press(card, "Join")).url)
    page = await guest.private.wait_for("You need 1.5 SOL more")
    assert page.button("Copy").copy_text in page.text
    assert "15 s" in page.text
    assert page.button("Back").url.endswith(f"/{card.id}")
    await casino.deposit(guest, 2 * SOL)
    await guest.press(card, "Join")
    assert await casino.croupier.balance(guest, "SOL") == ("0.5", "2")


@pytest.mark.system
async def test_an_empty_hot_wallet_alerts_tells_the_player_and_pays_once_funded(casino):
    croupier, solana = casino.croupier, casino.chains.solana
    with patch.object(croupier.telegram, "new_id", lambda: OPERATOR):
        operator = croupier.telegram.add_user("Operator")
    _, [user] = await casino.table(1)
    swept = """SELECT NOT EXISTS (SELECT FROM deposits WHERE sweep_id IS NULL)
        AND NOT EXISTS (SELECT FROM payouts WHERE finished_at IS NULL)"""
    await until(lambda: croupier.database.value(swept))
    hot = await croupier.database.value("SELECT hot_address FROM networks WHERE chain = 'solana'")
    funds = solana.balance(hot)
    # Not by a transaction, which the books would lack.
    solana.bank.svm.set_account(Pubkey.from_string(hot), Account(0, b"", SYSTEM_PROGRAM))

    to = await casino.withdraw(user, "1")
    await user.private.wait_for("is delayed")
    assert hot in (await operator.private.wait_for("too low")).text
    assert "delayed" in (await casino.ask(user, "/history", "transactions")).text
    solana.fund(hot, funds)
    await user.private.wait_for("is final", timeout=60)
    assert solana.balance(to) == SOL


async def test_with_no_chain_the_bot_says_that_it_runs_on_play_money(croupier):
    [user] = croupier.players(1)
    for command in ("/deposit", f"/withdraw 1 {new_address()}"):
        await croupier.ask(user, user.private, command, "play money only")


async def test_a_withdrawal_that_waits_for_its_node_holds_up_no_join_and_no_timer(casino):
    croupier, faults = casino.croupier, casino.chains.solana.faults
    group, (ann, bob, cyd) = croupier.table(3)
    await casino.deposit(ann, SOL)
    card = await croupier.open_dice(group, [bob, cyd, ann], "10 CHIP")
    waiting = "SELECT count(*) FROM inbox WHERE is_slow AND done_at IS NULL"
    with patch.object(faults, "latency", 3):
        for _ in range(8):
            ann.say(group, f"/withdraw 0.1 SOL {new_address()}")
        await ann.wait_for("still working")
        assert "You are in" in (await cyd.press(card, "Join")).text
        await croupier.bring_timer(card)
        await group.wait_for("lobby expired")
        assert await croupier.database.value(waiting)
    await ann.wait_for(has_button("Confirm"))
