"""Random play. The Python rules say whether each call must pass, and what it must do."""

from collections import Counter
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from croupier.games.onchain.ruglette import RugletteRound, id_of
from croupier.games.onchain.survivor import FEE, SurvivorRound
from croupier.refusal import Refusal
from tests.contracts.kit import STALL, Reverted

pytestmark = pytest.mark.system

PEOPLE = 7
anyone = st.integers(0, PEOPLE - 1)
SETTINGS = settings(
    max_examples=12, stateful_step_count=40, suppress_health_check=list(HealthCheck)
)


class Machine(RuleBasedStateMachine):
    def __init__(self, contract, seen):
        super().__init__()
        self.anvil, self.game, self.seen = contract.anvil, contract.fork(), seen
        self.stack = ExitStack()
        self.stack.enter_context(self.anvil.undone())
        self.people = [self.anvil.player() for _ in range(PEOPLE)]
        self.start = self.anvil.balance(self.people[0])
        self.rounds = {}
        self.spent = Counter()

    def teardown(self):
        self.stack.close()

    def both(self, state, move, sender, *call, value=0):
        """The contract takes the call exactly if the rules take the move."""
        after = state.model_copy(deep=True)
        try:
            move(after)
        except Refusal:
            with pytest.raises(Reverted):
                self.game.send(sender, *call, value=value)
            self.seen[f"refused {call[0]}"] += 1
            return
        self.game.send(sender, *call, value=value)
        self.spent[sender] += value
        self.rounds[after.id] = after
        self.seen[call[0]] += 1
        self.seen["won"] += bool(after.winners)
        told = self.game.state(after.id)
        assert (told.roster, told.payouts) == (after.roster, after.payouts)

    @invariant()
    def the_contract_holds_what_it_owes_and_each_player_has_their_due(self):
        owed = self.owed()
        live = sum(state.pot for state in self.rounds.values() if state.payouts is None)
        assert self.game.balance == live + owed.total()
        for who in self.people:
            due = sum((state.payouts or {}).get(who, 0) for state in self.rounds.values())
            assert self.anvil.balance(who) + owed[who] == self.start - self.spent[who] + due


class SurvivorMachine(Machine):
    @property
    def state(self):
        return self.rounds[len(self.rounds)]

    def owed(self):
        return Counter({who: self.game.view("owed", who) for who in self.people})

    @initialize(count=st.integers(1, PEOPLE))
    def first_round(self, count):
        self.open(count, 60)

    @precondition(lambda self: self.state.payouts is not None)
    @rule(count=st.integers(0, PEOPLE), wait=st.integers(60, 600))
    def open(self, count, wait):
        self.game.send(self.anvil.stranger, "createRoom", wait)
        number = len(self.rounds) + 1
        self.rounds[number] = SurvivorRound.opened(
            self.game.deployment, number, self.anvil.now, wait
        )
        for who in range(count):
            self.join(who, who)

    @rule(who=anyone, payer=anyone)
    def join(self, who, payer):
        player, payer = self.people[who], self.people[payer]
        call = ["joinGame"] if payer == player else ["joinFor", self.state.id, player]
        self.both(self.state, lambda r: r.join(player, self.anvil.now), payer, *call, value=FEE)

    @rule(off=st.integers(-1, 1))
    def wait_for_the_deadline(self, off):
        self.anvil.now = max(self.anvil.now, self.state.deadline + off)

    @rule(who=st.none() | anyone, count=st.integers(1, 3), late=st.sampled_from([0, 60, -1, 59]))
    def eliminate(self, who, count, late):
        state, anvil = self.state, self.anvil
        player = None if who is None else self.people[who]
        numbers = range(len(state.eliminations) + 1, len(state.eliminations) + 1 + count)
        anvil.now = max(anvil.now + 5, state.due_at(numbers[-1]) + late)
        rounds = [state.beacon_round(number) for number in numbers]

        def move(after):
            after.trigger(player, anvil.now)
            for number in rounds:
                after.eliminate(anvil.beacon.signature(number))

        call = ["triggerEliminations"] if player else ["eliminateOverdue", state.id]
        self.both(state, move, player or anvil.stranger, *call, anvil.signatures(rounds))
        alive = self.state.alive if self.state.payouts is None else []
        assert [each.lower() for each in alive] == list(self.game.view("survivors"))

    @rule(off=st.sampled_from([-STALL, -1, 0]))
    def cancel(self, off):
        self.anvil.now = now = max(self.anvil.now, self.state.cancel_at + off)
        self.both(self.state, lambda r: r.cancel(now), self.anvil.stranger, "cancelRound")

    @rule(who=anyone)
    def claim(self, who):
        player = self.people[who]
        if self.game.view("owed", player):
            self.game.send(player, "claimRefund")
            self.seen["claimRefund"] += 1
        else:
            self.game.send(player, "pushPayouts", self.people[:who])
        assert self.game.view("owed", player) == 0


class RugletteMachine(Machine):
    which = st.integers(0, 1)

    def recent(self, which):
        return list(self.rounds.values())[-2:][which % len(self.rounds)]

    def owed(self):
        owed = Counter()
        for state in self.rounds.values():
            owed.update(dict(zip(state.roster, self.game.view("unpushed", state.id), strict=True)))
        return owed

    terms = st.tuples(st.integers(1, 4), st.integers(1, 4), st.integers(1, 10**18))

    @initialize(terms=terms, count=anyone)
    def first_round(self, terms, count):
        self.open(terms, count)

    @rule(terms=terms, count=anyone)
    def open(self, terms, count):
        winners, losers, fee = terms
        self.anvil.now += 1
        creator, seats, deadline = self.people[-1], winners + losers, self.anvil.now + 300
        number = id_of(creator, fee, seats, losers, deadline)
        state = RugletteRound.opened(self.game.deployment, number, fee, seats, losers, deadline)
        call = ["createRoom", seats, losers, deadline]
        self.both(state, lambda r: r.join(creator, self.anvil.now), creator, *call, value=fee)
        for who in range(count):
            self.join(1, who, who)

    @rule(which=which, who=anyone, payer=anyone)
    def join(self, which, who, payer):
        state, player, payer = self.recent(which), self.people[who], self.people[payer]
        call = ["joinGame", state.id] if payer == player else ["joinFor", state.id, player]
        self.both(state, lambda r: r.join(player, self.anvil.now), payer, *call, value=state.fee)

    @rule(which=which, off=st.sampled_from([0, -1, -60, -61]))
    def draw(self, which, off):
        state, anvil = self.recent(which), self.anvil
        anvil.now = max(anvil.now, state.draw_at + off)
        signature = anvil.beacon.signature(state.first_beacon)
        call = ["draw", state.id, *anvil.signatures([state.first_beacon])]
        self.both(state, lambda r: r.draw_losers(signature, anvil.now), anvil.stranger, *call)

    @rule(which=which, off=st.sampled_from([-STALL, -1, 0]))
    def cancel(self, which, off):
        state = self.recent(which)
        self.anvil.now = now = max(self.anvil.now, state.cancel_at + off)
        self.both(state, lambda r: r.cancel(now), self.anvil.stranger, "cancelRound", state.id)

    @rule(which=which, first=anyone, count=st.integers(1, 100))
    def push(self, which, first, count):
        def move(after):
            if after.payouts is None or first >= len(after.roster):
                raise Refusal("game_not_over")

        state = self.recent(which)
        self.both(state, move, self.anvil.stranger, "pushPayouts", state.id, first, count)
        if state.payouts:
            assert not any(self.game.view("unpushed", state.id)[first : first + count])


def play_until_seen(machine, contract, wanted):
    """One seed is not sure to reach everything: Hypothesis also draws on the modules loaded."""
    seen = Counter()
    for number in range(12):
        factory = seed(number)(lambda: machine(contract, seen))
        run_state_machine_as_test(factory, settings=SETTINGS)
        if set(+seen) >= wanted:
            break
    return set(+seen)


def test_survivor_plays_as_the_python_rules_do(survivor):
    calls = {"joinGame", "joinFor", "triggerEliminations", "eliminateOverdue", "cancelRound"}
    wanted = {"won", "claimRefund", *calls, *(f"refused {call}" for call in calls)}
    assert play_until_seen(SurvivorMachine, survivor, wanted) >= wanted


def test_ruglette_plays_as_the_python_rules_do(ruglette):
    calls = {"joinGame", "draw", "cancelRound", "pushPayouts"}
    wanted = {"won", *calls, *(f"refused {call}" for call in calls)}
    assert play_until_seen(RugletteMachine, ruglette, wanted) >= wanted
