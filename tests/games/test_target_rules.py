"""Target's rules, with no clock and no I/O."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from croupier.games.beacon import QUICKNET
from croupier.games.moves import Announcement, MessageRole, Stage
from croupier.games.proofs.format2 import Proof, ProofError, check
from croupier.games.target import TargetTerms, hide
from croupier.money.amounts import parse_amount
from croupier.money.assets import CHIP, Asset
from croupier.refusal import Refusal
from croupier.telegram.routers.target.choices import grid_of
from tests.games.sitting import AnySitting

CREATOR, OPENED = 1, 1_800_000_000.0
SOL = Asset(id="solana", ticker="SOL", decimals=9, chain="solana")
TERMS = {
    "asset": CHIP,
    "stake": 0,
    "least": 100,
    "most": 10_000,
    "grid": None,
    "seconds": 60,
    "burn_percent": 10,
    "lobby_seconds": 5,
    "reopen_seconds": 30,
}


class Play(AnySitting):
    def __init__(self, target=None, salt=0, witness="group", **changes):
        terms = TargetTerms(**TERMS | {"grid": None if target else 100} | changes)
        seed = salt.to_bytes(32) + (hide(target) if target else b"")
        super().__init__("target", terms, seed, start=OPENED, witness=witness)

    move = AnySitting.do

    def until(self, timer):
        while self.game.timer and self.game.timer.kind != timer:
            self.fire()
        return self

    def guess(self, player, amount, **details):
        self.move("guess", player=player, amount=amount, **details)

    def finish(self):
        return self.until(None).game.ending

    def proof(self):
        return Proof.model_validate(super().proof())


def started(target=None, **changes):
    return Play(target, **changes).until("remind")


def test_both_countdowns_are_one_message_of_five_frames_and_the_reminder_is_halfway():
    play = Play(5000)
    play.finish()
    timeline = [(at, events.kind, "new" in events.facts) for at, events in play.events]
    assert timeline == [
        (0, "closed", False),
        *((second, "count_in", second == 0) for second in range(5)),
        (5, "card", True),
        (5, "count_in", False),
        (35, "reminder", False),
        *((second, "count_out", second == 60) for second in range(60, 65)),
        (65, "result", False),
        (65, "cleanup", False),
    ]
    assert {events.role for _, events in play.events if "count" in events.kind} == {
        MessageRole.FRAME
    }


def test_a_drawn_targets_beacon_is_unknown_at_the_start_and_due_within_the_countdown():
    play = Play()
    assert 2 <= QUICKNET.time_of(play.game.beacon_round) - OPENED <= 5
    assert play.until("remind").game.deadline == OPENED + 65


def test_terms_with_more_amounts_than_a_draw_has_are_refused():
    with pytest.raises(ValidationError, match="most"):
        Play(least=1, most=2**257, grid=1)


def test_nothing_counts_before_the_commitment_is_in_the_group():
    play = Play(5000, witness=None, stake=7)
    with pytest.raises(Refusal, match="not_started"):
        play.guess(2, 4000)
    play.now += 40
    play.move("announce", announcement=Announcement(at=int(play.now), witness="group"))
    assert play.until("remind").game.deadline == OPENED + 40 + 65
    with pytest.raises(Refusal, match="not_started"):
        play.guess(2, 4000, arrived=OPENED + 39)
    never_announced = Play(5000, witness=None, stake=7).finish()
    assert (never_announced.reason, never_announced.payouts) == ("cancelled", {CREATOR: 7})


def test_the_closest_wins_and_of_two_equally_close_the_earlier():
    play = started(5000, stake=7)
    for player, amount in [(2, 4000), (3, 5100), (4, 4900), (2, 5100), (5, 100)]:
        play.guess(player, amount)
    assert [(g.player, g.amount) for g in play.game.leaders] == [(3, 5100), (4, 4900), (2, 5100)]
    ending = play.finish()
    assert (ending.payouts, ending.burned) == ({3: 17_287}, 1920)


@pytest.mark.parametrize(
    ("player", "amount", "wait", "reason"),
    [
        (CREATOR, 500, 0, "creator_cannot_guess"),
        (3, 99, 0, "guess_out_of_range"),
        (3, 10_001, 0, "guess_out_of_range"),
        (2, 5000, 0, "no_attempts_left"),
        (3, 5000, 60, "guess_too_late"),
    ],
)
def test_a_refused_guess_changes_nothing(player, amount, wait, reason):
    play = started(5000)
    for allowed in (100, 200, 300, 10_000):
        play.guess(2, allowed)
    before = play.game.model_copy(deep=True)
    play.now += wait
    with pytest.raises(Refusal, match=reason):
        play.guess(player, amount)
    assert play.game == before


def test_a_guess_during_the_countdown_or_from_before_the_game_is_refused():
    with pytest.raises(Refusal, match="not_started"):
        Play(5000).guess(2, 300)
    with pytest.raises(Refusal, match="not_started"):
        started(5000).guess(2, 300, arrived=OPENED - 1)


def test_a_guess_that_arrived_in_time_counts_however_late_it_is_handled():
    play = started(5000)
    play.now += 100
    play.guess(2, 5000, arrived=play.game.deadline - 0.001)
    assert play.game.ending.winners == [2]


@pytest.mark.parametrize("timer", ["count_in", "draw", "remind", "deadline"])
def test_it_can_be_cancelled_at_any_stage_before_the_first_guess(timer):
    play = Play(stake=500).until(timer)
    with pytest.raises(Refusal, match="not_yours_to_cancel"):
        play.move("cancel", player=2)
    play.move("cancel", player=2, by_admin=True)
    assert play.game.ending.payouts == {CREATOR: 500}


@pytest.mark.parametrize("kind", ["join", "leave", "open"])
def test_there_are_no_seats(kind):
    with pytest.raises(Refusal, match="move_unknown"):
        started(5000).move(kind, player=CREATOR)


def test_a_beacon_that_never_comes_refunds_only_after_the_stall_window():
    play = Play(stake=500).until("draw")
    with pytest.raises(Refusal):
        play.move("stall")
    play.now = OPENED + 1800
    play.move("stall")
    assert (play.game.ending.reason, play.game.ending.payouts) == ("stalled", {CREATOR: 500})


@pytest.mark.parametrize("first", ["timer", "guess"])
def test_an_outage_at_the_deadline_reopens_guessing_for_30_seconds_from_its_end(first):
    play = started(5000).until("deadline")
    play.now += 500
    if first == "timer":
        play.fire(after_outage=True)
    play.guess(2, 300, after_outage=first == "guess")
    reopened = play.now
    assert play.finish().winners == [2]
    assert play.now == reopened + 30


def test_a_chains_own_coin_cannot_be_burned():
    with pytest.raises(ValidationError, match="SOL cannot be burned"):
        Play(asset=SOL)


EVENTS = st.lists(
    st.tuples(
        st.sampled_from(["guess"] * 12 + ["cancel", "fire", "outage", "wait"]),
        st.integers(1, 6),
        st.integers(0, 60),
    ),
    max_size=60,
)


@given(EVENTS, st.integers(0, 99), st.integers(0, 10**30), st.integers(1, 10**20), st.booleans())
def test_payout_and_burn_add_up_to_the_stakes_in_any_order_of_events(
    events, burn, pool, unit, is_drawn
):
    terms = {"least": 5 * unit, "most": 55 * unit, "burn_percent": burn, "stake": pool}
    play = started(**terms, grid=unit) if is_drawn else started(30 * unit, **terms)
    game, taken = play.game, []
    for kind, player, number in events:
        with suppress(Refusal):
            if kind == "guess":
                play.guess(player, number * unit)
                taken.append((player, number * unit))
            elif kind == "cancel":
                play.move("cancel", player=player)
            elif kind == "wait":
                play.now += number
            elif game.timer:
                play.fire(after_outage=kind == "outage")
    ending = play.finish()
    staked = pool + sum(amount for _, amount in taken)
    assert sum(ending.payouts.values()) + ending.burned == staked
    assert ending.developer == ending.house == 0
    assert ending.played == bool(taken)
    if taken:
        assert ending.winners == [min(taken, key=lambda g: abs(g[1] - game.target))[0]]
        assert ending.burned == staked * burn // 100
        assert max(Counter(player for player, _ in taken).values()) <= 4


@given(st.integers(0, 2**64), st.permutations(range(2, 9)), st.integers(1, 7), st.floats(0, 8))
def test_the_drawn_target_does_not_depend_on_who_pressed_when(salt, players, count, pause):
    quiet, busy = started(salt=salt), started(salt=salt)
    quiet.guess(2, 150)
    for player in players[:count]:
        busy.now += pause
        busy.guess(player, 100 * player + 50)
    quiet.finish(), busy.finish()
    assert quiet.game.target == busy.game.target


def test_every_amount_on_the_grid_is_drawn_equally_often():
    drawn = Counter()
    for salt in range(1500):
        play = started(salt=salt, least=150, most=190, grid=10, lobby_seconds=0.1)
        play.guess(2, 151)
        play.finish()
        drawn[play.game.target] += 1
    assert sorted(drawn) == [150, 160, 170, 180, 190]
    # Chi-squared with 4 degrees of freedom, at p = 0.001.
    assert sum((count - 300) ** 2 / 300 for count in drawn.values()) < 18.5


@pytest.mark.parametrize(
    ("typed", "grid"),
    [
        ("5", "1"),
        ("5.0", "0.1"),
        ("0,50", "0.01"),
        (".0010", "0.0001"),
        ("1,000,000", "1"),
        ("1.000,50", "0.01"),
        ("1.5k", "1"),
        ("1.2345k", "0.1"),
        ("1.000000000000", "0.000000001"),
    ],
)
def test_the_grid_is_that_of_the_decimals_typed(typed, grid):
    assert SOL.figure(grid_of(typed, parse_amount(typed, SOL), SOL)) == grid


def test_a_proof_fails_if_the_target_or_a_guess_was_changed():
    play = started(5000)
    play.guess(2, 4000)
    play.guess(3, 7000)
    play.finish()
    proof = play.proof()
    assert check(proof).target == 5000
    with pytest.raises(ProofError, match="commitment"):
        check(proof.model_copy(update={"seed": proof.seed[:-4] + "7000"}))
    moves = [m.model_copy(update={"amount": 5500}) if m.player == 3 else m for m in proof.moves]
    with pytest.raises(ProofError, match="stated ending"):
        check(proof.model_copy(update={"moves": moves}))
    with pytest.raises(ProofError, match="not between"):
        check(proof.model_copy(update={"terms": proof.terms | {"most": "4999"}}))


def test_5000_guesses_leave_a_state_that_grows_only_with_the_players():
    play, numbers = started(5000, seconds=86400), random.Random(3)
    sizes = []
    for _ in range(4):
        for player in range(10**10, 10**10 + 1250):
            play.guess(player, numbers.randrange(1001, 2400, 2))
        sizes.append(len(play.game.model_dump_json()))
    assert play.game.stage is Stage.PLAYING
    assert sizes[0] == sizes[-1] < 50_000
    play.finish()
    assert check(play.proof()).ending == play.game.ending
