"""The rules of Survivor and Ruglette, and the odds of every seat."""

import itertools
from collections import Counter
from fractions import Fraction
from math import floor, sqrt
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.games.moves import Stage
from croupier.games.ruglette import RugletteTerms, choose_losers, loser_count, split_pot
from croupier.games.survivor import SurvivorTerms, eliminate, share_pool
from croupier.money.assets import CHIP
from croupier.refusal import Refusal
from tests.games.sitting import START, AnySitting, seeds, verify
from tests.games.test_dice_rules import Sitting as DiceSitting

stakes = st.integers(1, 10**24)


def survivor(seats=100, stake=1000, seed=bytes(32)):
    terms = SurvivorTerms(
        asset=CHIP,
        stake=stake,
        seats=seats,
        lobby_seconds=1800,
        wait_seconds=600,
        elimination_seconds=10,
        cooldown_seconds=11,
        overdue_seconds=60,
    )
    return AnySitting("survivor", terms, seed)


def ruglette(seats, losers, stake=1000, seed=bytes(32)):
    terms = RugletteTerms(asset=CHIP, stake=stake, seats=seats, losers=losers, lobby_seconds=300)
    return AnySitting("ruglette", terms, seed)


def begun(players, **options):
    sitting = survivor(players, **options).fill()
    sitting.fire()
    return sitting


def run_out(sitting):
    while sitting.game.timer:
        sitting.fire()
    return sitting.game


def trigger_after(sitting, seconds, seat=0):
    sitting.now += seconds
    sitting.do("trigger", sitting.game.alive[seat % len(sitting.game.alive)])
    return len(sitting.game.just_out)


def refusal_of(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value.reason, *caught.value.facts.values()


def test_the_last_seat_moves_into_the_gap():
    assert eliminate("abcde", 6) == ("b", list("aecd"))
    assert eliminate("abcde", 9) == ("e", list("abcd"))


def test_rewards_round_down_once_and_the_survivor_gets_the_rest():
    assert share_pool(1000, "w", {"a": 2, "w": 1}, 7) == {"w": 972, "a": 28}
    assert share_pool(59, "w", {"a": 3}, 4) == {"w": 55, "a": 4}


def test_the_second_join_starts_the_wait_and_later_ones_leave_it():
    sitting = survivor()
    assert (sitting.game.timer.kind, sitting.game.timer.at) == ("expire", START + 1800)
    for player in (2, 3):
        sitting.now += 100
        sitting.do("join", player)
        assert (sitting.game.timer.kind, sitting.game.timer.at) == ("close", START + 700)
    sitting.do("leave", 2)
    sitting.fire()
    assert (sitting.game.stage, sitting.game.closed_at) == (Stage.CLOSED, START + 700)


def test_the_wait_starts_over_when_one_is_left_and_30_minutes_count_from_the_last_join():
    sitting = survivor()
    for joined in (START + 100, START + 1500):
        sitting.now = joined
        sitting.do("join", 2)
        assert sitting.game.timer.at == joined + 600
        sitting.now += 599
        sitting.do("leave", 2)
        assert (sitting.game.timer.kind, sitting.game.timer.at) == ("expire", joined + 1800)
    ending = run_out(sitting).ending
    assert (ending.reason, ending.payouts) == ("expired", {1: 1000})


def test_one_falls_due_every_10_seconds_and_all_share_an_11_second_cooldown():
    sitting = begun(10)
    assert refusal_of(trigger_after, sitting, 9) == ("nothing_due", 1)
    assert trigger_after(sitting, 1) == 1
    assert refusal_of(trigger_after, sitting, 10, seat=1) == ("cooling_down", 1)
    assert trigger_after(sitting, 1, seat=1) == 1
    assert trigger_after(sitting, 29) == 3
    sitting.now += 20
    assert refusal_of(sitting.do, "trigger", sitting.game.just_out[0]) == ("eliminated",)
    assert refusal_of(sitting.do, "trigger", 99) == ("not_seated",)


def test_a_trigger_counts_from_its_arrival_and_carries_out_20_at_most():
    sitting = begun(100)
    sitting.now += 500
    early = sitting.game.began_at + 5
    assert refusal_of(sitting.do, "trigger", 1, arrived=early) == ("nothing_due", 5)
    assert trigger_after(sitting, 0) == 20


def test_the_bot_carries_out_only_what_is_60_seconds_overdue_and_is_not_paid():
    sitting = begun(5)
    sitting.fire()
    assert (sitting.now - sitting.game.began_at, len(sitting.game.alive)) == (70, 4)
    triggerer = sitting.game.alive[0]
    assert trigger_after(sitting, 0) == 3
    paid = Counter({triggerer: 375}) + Counter({sitting.game.alive[0]: 4625})
    assert sitting.game.ending.payouts == paid


@pytest.mark.parametrize("pressed", [True, False])
@pytest.mark.parametrize(("idle", "refunded"), [(1799, False), (1800, True)])
def test_a_round_is_refunded_only_after_a_whole_stall_window_with_no_elimination(
    idle, refunded, pressed
):
    sitting = begun(5)
    trigger_after(sitting, 10)
    sitting.now += idle
    sitting.do("trigger", sitting.game.alive[0]) if pressed else sitting.do("overdue")
    ending = sitting.game.ending
    assert ending.reason == ("no_eliminations" if refunded else "played")
    assert (ending.payouts == dict.fromkeys(range(1, 6), 1000)) == refunded


@given(st.integers(2, 100), stakes, seeds, st.randoms(use_true_random=False))
def test_who_triggers_and_when_changes_only_the_rewards(players, stake, seed, random):
    untouched = run_out(begun(players, stake=stake, seed=seed))
    sitting = begun(players, stake=stake, seed=seed)
    while sitting.game.timer:
        if random.random() < 0.3:
            sitting.now = max(sitting.now, sitting.game.timer.at)
            sitting.do("overdue")
        else:
            trigger_after(sitting, random.uniform(12, 300), random.randrange(100))
    game, pool = sitting.game, players * stake
    assert [e.player for e in game.eliminations] == [e.player for e in untouched.eliminations]
    [winner] = game.ending.winners
    assert untouched.ending.payouts == {winner: pool}
    assert sum(game.ending.payouts.values()) == pool
    assert 10 * game.ending.payouts[winner] >= 9 * pool
    for player in set(game.roster) - {winner}:
        share = Fraction(sum(e.by == player for e in game.eliminations), players - 1)
        assert game.ending.payouts.get(player, 0) == floor(Fraction(pool, 10) * share)


@pytest.mark.parametrize("open_table", [survivor, lambda *rest: ruglette(5, 3, *rest[1:])])
@given(
    stake=stakes,
    seed=seeds,
    events=st.lists(
        st.tuples(
            st.sampled_from(["join", "trigger"] * 4 + ["leave", "cancel", "open", "fire"]),
            st.integers(1, 6),
            st.floats(0, 30),
        ),
        min_size=10,
        max_size=40,
    ),
)
def test_any_order_of_events_pays_out_the_stakes_and_a_refusal_changes_nothing(
    open_table, stake, seed, events
):
    sitting = open_table(5, stake, seed)
    for kind, player, pause in events:
        before = sitting.game.model_copy(deep=True)
        sitting.now += pause
        try:
            sitting.fire() if kind == "fire" and before.timer else sitting.do(kind, player)
        except Refusal:
            assert sitting.game == before
        if before.stage is not Stage.OPEN:
            assert sitting.game.stakes == before.stakes
    game = run_out(sitting)
    assert sum(game.ending.payouts.values()) == stake * len(game.roster)
    assert game.ending.played == (game.closed_at is not None)


def test_the_loser_count_for_all_seats_losers_and_entries():
    for seats in range(2, 101):
        for losers in range(1, seats):
            fewest = ruglette(seats, losers).game.terms.fewest_entries
            assert (fewest == seats) == (losers == 1)
            assert loser_count(seats, losers, seats) == losers
            for entries in range(1, seats + 1):
                count = loser_count(entries, losers, seats)
                assert count * seats <= entries * losers < (count + 1) * seats
                assert count < entries
                assert (count > 0) == (entries >= fewest)


def test_every_choice_of_losers_comes_from_exactly_one_set_of_draws():
    all_draws = itertools.product(range(5), range(4), range(3))
    chosen = sorted(tuple(choose_losers("abcde", draws)) for draws in all_draws)
    assert chosen == list(itertools.permutations("abcde", 3))


def test_the_remainder_goes_round_the_table_from_the_drawn_winner():
    assert split_pot(100, "abc", 1) == {"a": 33, "b": 34, "c": 33}
    assert split_pot(101, "abc", 5) == {"a": 34, "b": 33, "c": 34}


@given(st.integers(2, 100), stakes, seeds, st.data())
def test_ruglette_splits_evenly_or_refunds_whenever_its_players_joined(seats, stake, seed, data):
    losers, entries = data.draw(st.integers(1, seats - 1)), data.draw(st.integers(1, seats))
    game = run_out(ruglette(seats, losers, stake, seed).fill(entries))
    payouts = game.ending.payouts
    assert game.roster[0] == game.deal.opened_by
    assert len(game.losers) == entries * losers // seats
    assert sorted([*payouts, *game.losers]) == game.roster
    assert sum(payouts.values()) == entries * stake
    assert stake <= min(payouts.values()) >= max(payouts.values()) - 1
    assert game.ending.reason == ("played" if game.losers else "too_few_entries")
    later = ruglette(seats, losers, stake, seed)
    later.now += 200
    assert run_out(later.fill(entries)).ending == game.ending


def triggered_at_random(seed):
    """All are equally keen to trigger."""
    sitting, random = begun(5, stake=101, seed=seed), Random(seed)
    while not sitting.game.ending:
        trigger_after(sitting, 11, seat=random.randrange(len(sitting.game.alive)))
    return sitting.game


@pytest.mark.parametrize(
    ("play", "chance", "mean", "spread"),
    [
        (lambda seed: DiceSitting(5, 100, seed).fill().finish().game, 0.2, 80, 160),
        (triggered_at_random, 0.2, 101, 202),
        # The remainder is 2 of 5 units, so a seat that it favoured would stand out.
        (lambda seed: run_out(ruglette(5, 2, 1, seed).fill()), 0.6, 1, 0.9),
    ],
    ids=["dice", "survivor", "ruglette"],
)
def test_every_seat_has_the_same_chance_and_the_same_expected_return(play, chance, mean, spread):
    games, wins, paid = 3000, Counter(), Counter()
    for number in range(games):
        ending = play(number.to_bytes(32)).ending
        wins.update(ending.winners)
        paid.update(ending.payouts)
    four_errors = 4 / sqrt(games)
    for seat in range(1, 6):
        assert abs(wins[seat] / games - chance) < four_errors * sqrt(chance * (1 - chance))
        assert abs(paid[seat] / games - mean) < four_errors * spread


@pytest.mark.parametrize(
    ("sitting", "shown"),
    [(lambda: survivor(3), "elimination 2: "), (lambda: ruglette(3, 1), "loser 1: ")],
)
def test_a_proof_verifies_down_to_the_payouts(tmp_path, sitting, shown):
    played = sitting().fill()
    run_out(played)
    proof = played.proof()
    verified = verify(tmp_path, proof)
    assert shown in verified.output
    assert verified.output.endswith("Verified.\n")
    proof["ending"]["payouts"] = {"1": "1", "2": "2999"}
    assert "NOT VERIFIED: the stated ending" in verify(tmp_path, proof).output
