import asyncio
from contextlib import suppress
from unittest.mock import patch

import pytest

from croupier.chains.evm.artefact import Artefact
from croupier.chains.interface import Outcome, TxStatus, Unreachable
from croupier.payments.payouts.reports import ask_chain, find_case, list_cases, timeline
from croupier.payments.payouts.support_actions import approve, cancel, refund, reject, replay
from croupier.players.policies.deny import deny
from croupier.problem import Problem
from croupier.refusal import Refusal
from tests.chains.evm_kit import contract
from tests.payments.bank_kit import OPERATOR, PLAYER
from tests.treasury.kit import open_treasury

pytestmark = pytest.mark.system

on_evm = pytest.mark.parametrize("bank", ["evm"], indirect=True)
on_solana = pytest.mark.parametrize("bank", ["solana"], indirect=True)


async def end_of(bank, payout, before):
    """Settles, and checks on the chain and in the books that it ended in just one way."""
    await bank.settle()
    state, received = (await bank.now(payout)).state, await bank.on_chain(payout.address)
    expected = {
        "done": (payout.amount, before - payout.amount - payout.fee),
        "refunded": (0, before),
    }
    assert (received, *await bank.balance()) == (*expected[state], 0)
    return state


async def test_two_staff_replaying_at_once_pay_once_and_the_player_is_told(bank):
    payout = await bank.parked(bank.one)
    [case] = await list_cases(bank.database)
    assert case.standing == "never_sent"
    outcomes = await bank.race(*(bank.staff(replay, payout.id.lower(), who) for who in "AB"))
    assert sorted(isinstance(outcome, Problem) for outcome in outcomes) == [False, True]
    assert await end_of(bank, payout, 5 * bank.one) == "done"
    told = ["withdrawal.parked", "withdrawal.replayed", "withdrawal.done"]
    assert (await bank.messages(PLAYER))[1:] == told
    steps = [each.what for each in await timeline(bank.database, payout.id)]
    assert steps == ["queued", "parked", "replay", "queued", "signed", "sent", "done"]
    for remedy in (replay, refund, approve, reject):
        with pytest.raises(Problem, match="done"):
            await bank.staff(remedy, payout.id, "A")


async def test_of_a_replay_and_a_refund_at_once_only_one_happens(bank):
    ends = set()
    for first, second in ((replay, refund), (refund, replay)):
        before, _ = await bank.balance()
        payout = await bank.parked(bank.one)
        async with bank.database.transaction() as tx:
            await first(tx, payout.id, "A")
            rival = asyncio.ensure_future(bank.staff(second, payout.id, "B"))
            await bank.until_somebody_waits()
        with pytest.raises(Problem):
            await rival
        ends.add(await end_of(bank, payout, before))
    assert ends == {"done", "refunded"}


async def test_a_cancel_while_the_worker_prepares_wins_and_one_after_signing_loses(bank):
    payout, prepare = await bank.ask_for(bank.one), bank.vault.signer.prepare

    async def overtaken(*arguments):
        draft = await prepare(*arguments)
        await bank.staff(cancel, payout.id, PLAYER)
        return draft

    with pytest.raises(Refusal, match="not_yours"):
        await bank.staff(cancel, payout.id, PLAYER + 1)
    with patch.object(bank.vault.signer, "prepare", overtaken):
        await bank.step(payout)
    assert await end_of(bank, payout, 5 * bank.one) == "refunded"
    assert await bank.attempts(payout) == []
    with pytest.raises(Refusal, match="already_back"):
        await bank.staff(cancel, payout.id, PLAYER)

    payout = await bank.ask_for(bank.one)
    with patch.object(bank.vault.chain, "broadcast", side_effect=Unreachable):
        await bank.step(payout)
    with pytest.raises(Refusal, match="signed"):
        await bank.staff(cancel, payout.id, PLAYER)
    assert await end_of(bank, payout, 5 * bank.one) == "done"


async def test_cancels_racing_workers_pay_or_refund_each_once(bank):
    async def cancel_after(payout, queries):
        for _ in range(queries):
            await bank.database.execute("SELECT")
        with suppress(Refusal):
            await bank.staff(cancel, payout.id, PLAYER)

    payouts = [await bank.ask_for(bank.one // 2) for _ in range(6)]
    cancels = (cancel_after(payout, 4**place) for place, payout in enumerate(payouts))
    await asyncio.gather(*map(bank.step, payouts * 2), *cancels)
    await bank.settle()
    paid = [payout for payout in payouts if (await bank.now(payout)).state == "done"]
    for payout in payouts:
        assert await bank.on_chain(payout.address) == payout.amount * (payout in paid)
    assert await bank.balance() == (5 * bank.one - sum(p.amount + p.fee for p in paid), 0)


@pytest.mark.parametrize("landed", [True, False])
async def test_an_unknown_outcome_is_not_refunded_and_a_replay_signs_nothing(
    database, tmp_path, landed
):
    async with open_treasury(database, tmp_path, providers=1) as bank:
        payout = await bank.ask_for(bank.one)
        bank.node.faults.drop_sends = int(not landed)
        bank.node.fail("sendTransaction", 504, after=True)
        await bank.step(payout)
        with pytest.raises(Problem, match="may still land"):
            await bank.staff(refund, payout.id, "A")
        bank.expire(1_000)
        bank.node.faults.forget_before_slot = bank.node.bank.slot
        await bank.settle()
        assert (await find_case(database, payout.id)).standing == "outcome_unknown"
        assert "cannot tell" in await ask_chain(database, bank.chains, payout)
        with pytest.raises(Problem, match="may have been paid"):
            await bank.staff(refund, payout.id, "A")
        await bank.staff(replay, payout.id, "A")
        await bank.settle()
        assert await bank.attempts(payout) == ["live"]
        if landed:
            bank.node.faults.forget_before_slot = 0
            assert await end_of(bank, payout, 5 * bank.one) == "done"


@on_evm
async def test_a_transfer_whose_receipt_is_lost_is_replayed_without_paying_again(bank):
    payout = await bank.step(await bank.ask_for(bank.one))
    with patch.object(bank.vault.chain, "outcome", return_value=Outcome(TxStatus.UNKNOWN)):
        await bank.settle()
    with pytest.raises(Problem, match="may have been paid"):
        await bank.staff(refund, payout.id, "A")
    await bank.race(*(bank.staff(replay, payout.id, who) for who in "AB"))
    assert await end_of(bank, payout, 5 * bank.one) == "done"
    assert await bank.attempts(payout) == ["landed"]


@on_evm
@pytest.mark.parametrize("winner", ["cancellation", "transfer"])
async def test_a_signed_transfer_is_refunded_only_once_its_nonce_is_spent_otherwise(bank, winner):
    await bank.node.rpc("evm_setAutomine", False)
    payout = await bank.step(await bank.ask_for(bank.one))
    raw = await bank.database.value("SELECT raw FROM attempts WHERE payout_id = $1", payout.id)
    assert "recalled" in await bank.staff(refund, payout.id, "A")
    with pytest.raises(Problem, match="already being recalled"):
        await bank.staff(refund, payout.id, "B")
    await bank.step(payout)
    if winner == "transfer":
        await bank.node.rpc("anvil_dropAllTransactions")
        await bank.node.rpc("eth_sendRawTransaction", "0x" + raw.hex())
    await bank.node.mine()
    assert (await bank.step(payout)).state == "sent"
    assert (await bank.balance())[1] == payout.amount + payout.fee
    expected = "done" if winner == "transfer" else "refunded"
    assert await end_of(bank, payout, 5 * bank.one) == expected
    assert len(await bank.attempts(payout)) == 2


@on_evm
async def test_a_transfer_that_failed_on_chain_is_refunded_with_its_fee(bank):
    payout = await bank.ask_for(bank.one)
    code = Artefact.of(contract("no_burn_token")).bytecode_runtime  # It takes no ETH.
    for _ in range(3):
        await bank.node.rpc("anvil_setCode", payout.address, "0x")
        await bank.node.rpc("evm_setAutomine", False)
        await bank.step(payout)
        await bank.node.rpc("anvil_setCode", payout.address, code)
        await bank.make_final()
        await bank.step(payout)
    assert (await find_case(bank.database, payout.id)).standing == "failed_on_chain"
    await bank.staff(refund, payout.id, "A")
    assert await end_of(bank, payout, 5 * bank.one) == "refunded"
    assert (await bank.messages(PLAYER))[-1] == "withdrawal.refunded"


async def test_splitting_and_racing_get_no_more_than_the_threshold_out_unseen(bank):
    bank.configure(review_thresholds={bank.sol.ticker: "1.2"})
    payouts = [await bank.ask_for(bank.one // 2) for _ in range(5)]
    await asyncio.gather(*map(bank.step, payouts * 2))
    await bank.settle()
    first, second, third = [case.payout for case in await list_cases(bank.database, "review")]
    assert await bank.messages(OPERATOR) == ["alert.review"] * 3
    with pytest.raises(Problem, match="an operator must approve or reject"):
        await bank.staff(refund, first.id, "A")
    await bank.staff(approve, first.id, "A")
    await bank.staff(reject, second.id, "A")
    await bank.staff(cancel, third.id, PLAYER)
    with pytest.raises(Problem, match="awaits no review"):
        await bank.staff(approve, second.id, "B")
    await bank.settle()
    assert sum([await bank.on_chain(payout.address) for payout in payouts]) == 3 * bank.one // 2
    assert (await bank.balance())[1] == 0


@on_solana
async def test_freezing_an_account_stops_the_withdrawal_that_it_has_queued(bank):
    payout = await bank.ask_for(bank.one)
    await bank.database.execute("INSERT INTO players (id, name, frozen) VALUES (1, 'Ann', true)")
    assert (await bank.step(payout)).cause == "account_blocked"
    await bank.database.execute("UPDATE players SET frozen = false")
    assert await end_of(bank, payout, 5 * bank.one) == "done"


async def test_denying_an_address_stops_the_withdrawal_that_is_queued_for_it(bank):
    payout = await bank.ask_for(bank.one)
    await bank.staff(deny, payout.address, "Sanctioned")
    assert (await bank.step(payout)).cause == "address_denied"
    await bank.staff(refund, payout.id, "A")
    assert await end_of(bank, payout, 5 * bank.one) == "refunded"


@on_solana
async def test_the_daily_cap_counts_every_player_and_forgets_after_a_day(bank):
    bank.configure(review_thresholds={"SOL": 2}, daily_caps={"SOL": 3})
    await bank.deposit(5 * bank.one, user_id=2)
    await bank.step(await bank.ask_for(2 * bank.one))
    over = await bank.step(await bank.ask_for(2 * bank.one, user_id=2))
    assert (over.state, over.detail) == ("review", "over 3 SOL for all players in 24 hours")
    await bank.database.execute("UPDATE payouts SET cleared_at = cleared_at - interval '1 day'")
    await bank.settle()
    assert (await bank.step(await bank.ask_for(2 * bank.one, user_id=2))).state == "sent"
    assert (await bank.step(over)).state == "review"
