"""None of these changes an outcome or locks anybody else's money."""

import pytest

from croupier.chains.contracts.code import call_data
from croupier.chains.evm.abi import ZERO
from croupier.games.onchain.survivor import FEE
from tests.contracts.kit import BURNS_GAS, REENTERS, REVERTS, STALL, Reverted

pytestmark = pytest.mark.system


def players(anvil, count):
    return [anvil.player() for _ in range(count)]


def test_players_who_revert_when_called_go_out_in_the_same_order(anvil, survivor):
    orders = []
    for roster in (players(anvil, 6), [anvil.hostile(REVERTS) for _ in range(6)]):
        with anvil.undone():
            game = survivor.fork()
            state = game.finish_overdue(game.seat(roster))
            orders.append([roster.index(each.player) for each in state.eliminations])
    assert orders[0] == orders[1] and len(orders[0]) == 5


@pytest.mark.parametrize("manner", [REVERTS, BURNS_GAS])
def test_a_prize_that_bounces_stays_claimable_and_the_next_round_opens(anvil, survivor, manner):
    round_id = survivor.seat([anvil.hostile(manner) for _ in range(2)])
    used = survivor.trigger(round_id, survivor.state(round_id).roster[0])
    state, elsewhere = survivor.state(round_id), anvil.player()
    assert used < 270_000
    assert {who: survivor.view("owed", who) for who in state.payouts} == state.payouts
    assert survivor.seat(players(anvil, 1)) == round_id + 1

    before = anvil.balance(elsewhere)
    for who in state.payouts:
        survivor.send(who, "claimTo", elsewhere)
    assert anvil.balance(elsewhere) - before == 2 * FEE
    assert survivor.balance == FEE


def test_bad_winners_hold_up_no_other_ruglette_payout(anvil, ruglette):
    bad = [anvil.hostile(manner) for manner in (REVERTS, BURNS_GAS) * 2]
    good = players(anvil, 3)
    round_id = ruglette.seat(bad + good, 7, 1)
    ruglette.draw(round_id)
    before = {who: anvil.balance(who) for who in good}
    assert ruglette.send(anvil.stranger, "pushPayouts", round_id) < 550_000
    payouts = ruglette.state(round_id).payouts
    assert all(anvil.balance(who) - before[who] == payouts.get(who, 0) for who in good)
    assert all(ruglette.view("owed", who) == payouts.get(who, 0) for who in bad)
    for who in set(bad) & set(payouts):
        ruglette.send(who, "claimTo", anvil.stranger)
    assert ruglette.balance == 0


@pytest.mark.parametrize("claim", ["claimRefund", "claimRefundFor", "pushPayouts"])
def test_a_player_who_re_enters_is_refunded_once(anvil, survivor, claim):
    thief = anvil.hostile(REENTERS, survivor.address, call_data("survivor", "claimRefund"))
    survivor.seat([thief, *players(anvil, 2)])
    anvil.now += 600 + STALL
    survivor.send(anvil.stranger, "cancelRound")
    before = anvil.balance(thief)
    survivor.send(
        thief, claim, *{"claimRefundFor": [thief], "pushPayouts": [[thief] * 2]}.get(claim, [])
    )
    assert anvil.balance(thief) - before == FEE
    assert survivor.balance == 2 * FEE


def test_ruglette_winners_who_re_enter_are_paid_once(anvil, ruglette):
    first = anvil.player()
    round_id = ruglette.seat([first], 4, 1)
    again = call_data("ruglette", "pushPayouts", round_id)
    for _ in range(3):
        thief = anvil.hostile(REENTERS, ruglette.address, again)
        ruglette.send(thief, "joinGame", round_id, value=FEE)
    ruglette.seat(players(anvil, 2), 2, 1)
    ruglette.draw(round_id)
    for _ in range(2):
        ruglette.send(first, "pushPayouts", round_id)
    assert len(ruglette.state(round_id).pushed) == 3
    assert ruglette.balance == 2 * FEE


def test_one_claim_returns_every_cancelled_rounds_fee_once_at_one_cost(anvil, survivor):
    costs = []
    for rounds in (2, 12):
        player = anvil.player()
        before = anvil.balance(player)
        for _ in range(rounds):
            survivor.seat([player])
            anvil.now += 1800
            survivor.send(anvil.stranger, "cancelRound")
        costs.append(survivor.send(player, "claimRefund"))
        assert anvil.balance(player) == before
        with pytest.raises(Reverted, match="nothing owed"):
            survivor.send(player, "claimRefund")
        with pytest.raises(Reverted, match="nothing owed"):
            survivor.send(anvil.stranger, "claimRefundFor", player)
    assert costs[0] == costs[1]


def test_only_a_player_who_is_in_or_their_sponsor_triggers_outside_the_cooldown(anvil, survivor):
    sponsor, roster = anvil.player(), players(anvil, 4)
    round_id = survivor.seat([])
    for player in roster:
        survivor.send(sponsor, "joinFor", round_id, player, value=FEE)
    anvil.now += 600 + 90
    survivor.trigger(round_id, roster[0])
    state = survivor.state(round_id)
    alive, out, due = state.alive[0], state.eliminations[0].player, state.beacons_due(anvil.now)
    beacon, later = anvil.signatures(due[:1]), anvil.signatures(due[1:])

    anvil.now += 10
    with pytest.raises(Reverted, match="cooling down"):
        survivor.send(alive, "triggerEliminations", beacon)
    anvil.now += 1
    for reason, sender, *call in [
        ("not in the round", anvil.stranger, "triggerEliminations", beacon),
        ("not in the round", out, "triggerEliminations", beacon),
        ("not in the round", anvil.stranger, "triggerFor", round_id, ZERO, beacon),
        ("not the sponsor", anvil.stranger, "triggerFor", round_id, alive, beacon),
        ("not playing", sponsor, "triggerFor", round_id + 1, alive, beacon),
        ("not overdue", anvil.stranger, "eliminateOverdue", round_id, beacon),
        ("wrong beacon", alive, "triggerEliminations", later),
        ("wrong number", alive, "triggerEliminations", []),
    ]:
        with pytest.raises(Reverted, match=reason):
            survivor.send(sender, *call)
    survivor.send(sponsor, "triggerFor", round_id, alive, beacon)
    assert survivor.state(round_id).eliminations[1].by == alive


def test_a_doomed_player_who_stalls_gets_no_refund(anvil, survivor):
    round_id = survivor.seat(players(anvil, 2))
    anvil.now += 600 + STALL - 1
    for player in survivor.state(round_id).roster:
        with pytest.raises(Reverted, match="still live"):
            survivor.send(player, "cancelRound")
        with pytest.raises(Reverted, match="still live"):
            survivor.send(player, "createRoom")
    state = survivor.finish_overdue(round_id)
    assert state.payouts == {state.alive[0]: 2 * FEE}
    anvil.now += 2 * STALL
    with pytest.raises(Reverted, match="no live round"):
        survivor.send(state.eliminations[0].player, "cancelRound")


def test_a_delayed_sponsored_join_seats_nobody_in_a_later_round(anvil, survivor):
    first = survivor.seat([])
    anvil.now += 1800
    survivor.seat([])
    for call in (["joinFor", first, anvil.stranger], ["createRoomFor", first, anvil.stranger, 60]):
        with pytest.raises(Reverted, match="lobby closed"):
            survivor.send(anvil.stranger, *call, value=FEE)


def test_a_wrong_fee_and_a_plain_transfer_are_sent_back(anvil, survivor, ruglette):
    survivor.seat([])
    round_id = ruglette.seat(players(anvil, 1), 3, 1)
    for game, call in ((survivor, ["joinGame"]), (ruglette, ["joinGame", round_id])):
        for value in (0, FEE - 1, FEE + 1):
            with pytest.raises(Reverted, match="wrong fee"):
                game.send(anvil.stranger, *call, value=value)
        with pytest.raises(Reverted):
            anvil.send(anvil.stranger, game.address, b"", FEE)
