"""Fees, internal transfers, automatic payouts and burns, on the local Solana."""

import asyncio

import pytest

from croupier.ledger.accounts import Kind, available, pooled
from croupier.ledger.postings import post, transfer
from croupier.payments.payouts.saved import save_wallet, set_prize_rule
from croupier.payments.payouts.withdrawals import carry_out
from croupier.refusal import Refusal
from tests.chains.solana_kit import SOL, new_address
from tests.payments.bank_kit import PLAYER, open_bank

DD, HOUSE = 10**6, new_address()


@pytest.fixture
async def bank(database, tmp_path):
    """The player has 5 SOL and 100 DD, whose flat fee is 2."""
    fees = {"withdrawal_fees": {"$dd": 2}, "fee_thresholds": {"DD": 1}}
    async with open_bank(database, tmp_path, solana_house_address=HOUSE, **fees) as bank:
        mint = bank.node.create_mint()
        bank.finalize()
        bank.dd = await bank.list_token(mint, "$dd")
        await database.execute("INSERT INTO players (id, name) VALUES (1, 'Ann'), (2, 'Bob')")
        await bank.deposit(5 * SOL)
        await bank.deposit(100 * DD, mint=mint)
        await bank.settle()
        yield bank
        assert await bank.audit() == []


async def confirm(bank, offer, event):
    async with bank.database.transaction() as tx:
        return await carry_out(tx, event, PLAYER, offer)


async def move(bank, key, kind, source, destination, amount):
    async with bank.database.transaction() as tx:
        await post(tx, key, kind, transfer(source, destination, amount), key)


async def test_a_flat_fee_goes_to_the_house_and_covers_a_players_rent_only_once(bank):
    offers = [await bank.offer(10 * DD, new_address(), bank.dd) for _ in range(2)]
    first = await confirm(bank, offers[0], "first")
    with pytest.raises(Refusal, match="withdrawal_quote_changed"):
        await confirm(bank, offers[1], "second")
    await bank.settle()
    await bank.withdraw(10 * DD, first.address, asset=bank.dd)
    assert (await bank.balance())[0] == 5 * SOL
    elsewhere = await bank.withdraw(10 * DD, new_address(), asset=bank.dd)
    assert (elsewhere.fee_asset_id, elsewhere.fee > 2_000_000) == ("solana", True)
    for _ in range(2):
        await bank.settle()
        await bank.round()
    await bank.settle()
    assert await bank.balance(asset=bank.dd) == (66 * DD, 0)
    on_chain = [bank.node.balance(at, bank.dd.address) for at in (first.address, HOUSE, bank.hot)]
    assert on_chain == [20 * DD, 4 * DD, 66 * DD]


async def test_another_players_address_is_paid_in_the_ledger_once_and_for_nothing(bank):
    offer, landed = (
        await bank.offer(None, await bank.address(2), bank.dd),
        len(bank.node.bank.landed),
    )
    assert [await confirm(bank, offer, "press") for _ in range(2)] == [None, None]
    await bank.settle()
    assert [await bank.balance(who, bank.dd) for who in (PLAYER, 2)] == [(0, 0), (100 * DD, 0)]
    assert await bank.messages(2) == ["deposit.credited"]
    assert len(bank.node.bank.landed) == landed


async def test_only_new_prizes_above_the_chosen_amount_are_sent_and_each_once(bank):
    wallet, winner = new_address(), 2

    async def win(game, amount, kind="prize"):
        await move(
            bank, game, kind, available(PLAYER, "solana"), available(winner, "solana"), amount
        )

    await win("earlier", SOL)
    async with bank.database.transaction() as tx:
        await save_wallet(tx, winner, "solana", wallet)
        await set_prize_rule(tx, winner, bank.sol, SOL // 2)
    await win("small", SOL // 2)
    await win("gift", SOL, "tip")
    await win("large", 2 * SOL)
    await asyncio.gather(bank.round(), bank.round())
    await bank.round()
    await bank.settle()
    assert 2 * SOL - 10_000 < bank.node.balance(wallet) < 2 * SOL
    assert await bank.balance(winner) == (5 * SOL // 2, 0)
    assert await bank.messages(winner) == ["wallet.forwarded", "withdrawal.done"]


async def test_a_prize_that_cannot_be_sent_stays_and_its_winner_is_told_once(bank):
    async with bank.database.transaction() as tx:
        await save_wallet(tx, 2, "solana", new_address())
        await set_prize_rule(tx, 2, bank.sol, 1)
    await move(bank, "game", "prize", available(PLAYER, "solana"), available(2, "solana"), 1000)
    for _ in range(2):
        await bank.round()
    assert (await bank.balance(2), await bank.messages(2)) == ((1000, 0), ["wallet.kept"])


async def test_games_that_end_during_a_burn_share_the_next_and_each_group_is_told(bank):
    database, dd = bank.database, bank.dd
    await database.execute("INSERT INTO groups (id, telegram_id, title) VALUES (1, -1, 'Table')")
    for game in "abc":
        await database.execute(
            "INSERT INTO games (id, group_id, stage, version, state, sealed_seed)"
            " VALUES ($1, 1, 'ended', 1, '{}', '')",
            game,
        )
        await move(
            bank, game, "prize", available(PLAYER, dd.id), pooled(Kind.BURN, dd.id, game), DD
        )
        await bank.round()
    for _ in range(2):
        await bank.settle()
        await bank.round()
    assert bank.node.balance(bank.hot, dd.address) == 97 * DD
    letters = await database.rows("SELECT kind, facts FROM outbox WHERE group_id = 1 ORDER BY id")
    assert sorted((facts["game"], kind, facts["total"]) for kind, facts in letters) == [
        ("a", "burn.done", "1 DD"),
        ("b", "burn.done_with_others", "2 DD"),
        ("c", "burn.done_with_others", "2 DD"),
    ]
