import asyncio
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from croupier.chains.interface import Unreachable, UnsafeSetup
from croupier.players.switches import Switch, set_switch
from tests.payments.bank_kit import OPERATOR, PLAYER

pytestmark = pytest.mark.system

on_solana = pytest.mark.parametrize("bank", ["solana"], indirect=True)


async def listed_token(bank, amount):
    """The player has `amount` of it. A token has no float, so one unit astray is a shortfall."""
    mint = await bank.new_token()
    await bank.make_final()
    asset = await bank.list_token(mint, "DD")
    bank.configure(sweep_thresholds={"DD": "0.000001"})
    await bank.deposit(amount, mint=mint)
    return asset


async def test_no_stage_of_a_sweep_or_a_withdrawal_looks_like_a_shortfall_or_a_surplus(bank):
    token = await listed_token(bank, 900)

    async def watch_each_step():
        query = "SELECT id FROM payouts WHERE finished_at IS NULL ORDER BY created_at DESC"
        while row := await bank.database.row(query):
            await bank.step(SimpleNamespace(id=row["id"]))
            assert (await bank.watch(token)).surplus == 0
            await bank.make_final()
            assert (await bank.watch(token)).surplus == 0

    await watch_each_step()
    await bank.ask_for(400, asset=token)
    await watch_each_step()
    assert (await bank.watch(token)).owed == 500
    assert await bank.messages(OPERATOR) == []


@on_solana
async def test_money_that_moves_while_the_watchdog_reads_raises_no_alarm(bank):
    holdings = bank.vault.chain.holdings

    async def amid_traffic(*arguments):
        await bank.ask_for(2 * bank.one)
        await bank.settle()
        found = await holdings(*arguments)
        await bank.deposit(2 * bank.one)
        await bank.settle()
        return found

    with patch.object(bank.vault.chain, "holdings", amid_traffic):
        assert (await bank.watch()).trouble is None


async def test_a_reading_that_is_older_than_a_deposit_is_not_used(bank):
    before, then = await bank.watch(), await bank.vault.chain.height()
    await bank.deposit(9 * bank.one)
    await bank.lag_to(then)
    assert await bank.watch() == before
    await bank.lag_to(None)
    assert (await bank.watch()).owed == 14 * bank.one
    assert await bank.messages(OPERATOR) == []


async def test_a_reading_that_is_older_than_a_sweep_raises_no_alarm(bank):
    await bank.deposit(9 * bank.one)
    then = await bank.vault.chain.height()
    await bank.settle()
    await bank.lag_to(then)
    assert (await bank.watch()).trouble is None


async def test_a_payout_that_only_the_balances_show_as_gone_raises_no_alarm(bank):
    then, holdings = await bank.vault.chain.height(), bank.vault.chain.holdings
    await bank.step(await bank.ask_for(3 * bank.one))
    await bank.make_final()

    async def from_a_fresher_node(*arguments):
        await bank.lag_to(None)
        found = await holdings(*arguments)
        await bank.lag_to(then)
        return found

    with patch.object(bank.vault.chain, "holdings", from_a_fresher_node):
        reading = await bank.watch()
    assert (reading.trouble, reading.owed < 3 * bank.one) == (None, True)


async def test_a_shortfall_pauses_only_that_asset_until_it_is_covered(bank):
    token = await listed_token(bank, 900)
    await bank.settle()
    await bank.steal(1, token.address)
    await bank.fund(await bank.address(), 50, token.address)  # Not credited, so not ours.
    await bank.make_final()
    for _ in range(2):
        reading = await bank.watch(token)
        assert (reading.trouble, reading.owed, reading.held) == ("shortfall", 900, 899)
    held, other = await bank.ask_for(400, asset=token), await bank.ask_for(bank.one)
    await bank.settle()
    assert [(await bank.now(each)).state for each in (held, other)] == ["waiting", "done"]
    assert "withdrawal.waiting" in await bank.messages(PLAYER)

    await bank.fund(bank.hot, 1, token.address)
    await bank.make_final()
    assert (await bank.watch(token)).trouble is None
    await bank.settle()
    assert await bank.on_chain(held.address, token.address) == 400
    assert await bank.messages(OPERATOR) == ["alert.shortfall", "alert.recovered"]


@on_solana
async def test_a_payout_in_flight_hides_no_shortfall(bank):
    await bank.steal(2 * bank.one)
    bank.node.faults.drop_sends = 1
    await bank.step(await bank.ask_for(3 * bank.one))
    assert (await bank.watch()).trouble == "shortfall"


async def test_low_gas_pauses_payouts_and_alerts_until_the_wallet_is_funded(bank):
    await bank.steal((await bank.watch()).surplus - bank.one // 500)
    assert (await bank.watch()).trouble == "low_gas"
    payout = await bank.step(await bank.ask_for(bank.one))
    assert (payout.state, payout.cause) == ("waiting", "low_gas")
    await bank.fund(bank.hot, bank.one // 10)
    await bank.make_final()
    await bank.watch()
    await bank.settle()
    assert await bank.on_chain(payout.address) == bank.one
    assert await bank.messages(OPERATOR) == ["alert.low_gas", "alert.recovered"]


async def test_the_excess_goes_cold_and_an_emptied_hot_wallet_waits_for_a_refill(bank):
    cold = bank.stranger()
    bank.configure(
        cold_addresses={bank.vault.chain.name: cold}, hot_ceilings={bank.sol.ticker: "0.5"}
    )
    await asyncio.gather(bank.watch(), bank.watch())
    await bank.settle()
    reading = await bank.watch()
    assert reading.cold == await bank.on_chain(cold) > 5 * bank.one
    assert 0.49 < reading.hot / bank.one <= 0.5
    assert (reading.trouble, await bank.messages(OPERATOR)) == (None, [])

    payout = await bank.step(await bank.ask_for(2 * bank.one))
    assert (payout.state, payout.cause) == ("waiting", "no_funds")
    await bank.fund(bank.hot, 2 * bank.one)
    await bank.make_final()
    await bank.watch()
    await bank.settle()
    assert [await bank.on_chain(at) for at in (payout.address, cold)] == [
        2 * bank.one,
        reading.cold,
    ]


@on_solana
async def test_a_cold_address_that_is_mistyped_or_one_of_ours_is_refused(bank):
    for address in ("oops", bank.hot, await bank.address()):
        bank.configure(cold_addresses={"Solana": address})
        bank.vault.verified = False
        with pytest.raises(UnsafeSetup, match=address):
            await bank.vault.verify()


@on_solana
async def test_staff_hear_of_an_old_withdrawal_and_of_a_chain_that_cannot_be_read(bank):
    await bank.parked(bank.one)
    await bank.watch()
    await bank.database.execute(
        "UPDATE payouts SET created_at = now() - interval '901 s';"
        "UPDATE reserves SET checked_at = now() - interval '901 s'"
    )
    with patch.object(bank.vault.chain, "holdings", side_effect=Unreachable):
        assert (await bank.watch()).trouble is None
    assert await bank.messages(OPERATOR) == ["alert.parked", "alert.overdue", "alert.unchecked"]


async def test_what_arrives_or_is_queued_during_a_pause_goes_through_afterwards(bank):
    await bank.deposit(bank.one)  # Its sweep will also take what arrives in the pause.
    payout = await bank.ask_for(bank.one)
    for switch in (Switch.DEPOSITS, Switch.WITHDRAWALS):
        await bank.staff(set_switch, switch, True, "A")
    await bank.deposit(2 * bank.one)
    await bank.settle()
    assert sum(await bank.balance()) == 6 * bank.one
    assert await bank.attempts(payout) == []
    for switch in (Switch.DEPOSITS, Switch.WITHDRAWALS):
        await bank.staff(set_switch, switch, False, "A")
    await bank.round()
    await bank.settle()
    assert await bank.balance() == (7 * bank.one - payout.fee, 0)
    assert await bank.on_chain(payout.address) == bank.one
