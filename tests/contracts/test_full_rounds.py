"""A hundred outside wallets, and no Croupier."""

import pytest

from bench.gas import ruglette_gas, survivor_gas
from croupier.games.onchain.survivor import FEE
from tests.contracts.kit import Reverted

pytestmark = pytest.mark.system


def test_a_hundred_outside_players_finish_survivor_and_collect_ninety_ten(anvil, survivor):
    roster = [anvil.player() for _ in range(100)]
    start = anvil.balance(roster[0]) - FEE
    round_id = survivor.seat(roster)
    with pytest.raises(Reverted, match="lobby full"):
        survivor.send(anvil.stranger, "joinGame", value=FEE)
    for count in (20, 20, 20, 20, 12, 7):
        survivor.trigger(round_id, survivor.state(round_id).alive[1], count)
    state = survivor.state(round_id)
    for triggerer in state.rewards:
        survivor.send(triggerer, "claimRefund")

    assert {who: won for who in roster if (won := anvil.balance(who) - start)} == state.payouts
    assert 0 <= 10 * FEE - sum(state.rewards.values()) < 6
    assert survivor.balance == 0


def test_gas_stays_within_its_targets(anvil, survivor, ruglette):
    gas = survivor_gas(survivor, 24) | ruglette_gas(ruglette)
    assert max(used for name, used in gas.items() if ": join" in name) <= 80_000
    assert max(used for name, used in gas.items() if "trigger of 1" in name) <= 185_000
    assert max(used for name, used in gas.items() if ": draw" in name) <= 260_000
