"""The tree of reserves: what a proof shows, what it hides, and what its check refuses."""

import copy
import hashlib
import itertools
import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.checker import link_to
from croupier.games.proofs.files import read_proof
from croupier.games.proofs.fingerprints import fingerprint_of
from croupier.games.proofs.format2 import ProofError
from croupier.games.proofs.reserves import check_reserves
from croupier.games.proofs.reserves_tree import NO_PLAYER, make_tree, prove
from croupier.messaging.translator import LANGUAGES, plain, translator_for
from croupier.telegram.views.reserves.explanation import explain_reserves
from tests.games.reserves_kit import ETH, SOL, TAKEN_AT, proofs_of, reserves_proof

rngs = st.integers(0, 2**32).map(Random)
samples = rngs.map(reserves_proof)
books = st.integers(1, 70).flatmap(
    lambda size: st.dictionaries(
        st.integers(1, 2**53 - 1), st.integers(1, 2**200), min_size=size, max_size=size
    )
)


def checked(data):
    proof = read_proof(json.dumps(data).encode())
    check_reserves(proof)
    return proof


def forged(amount, sibling_sum, total):
    """A tree of two leaves, hashed as docs/fairness.md says, with sums that wrap at 256 bits."""

    def word(number):
        return (number % 2**256).to_bytes(32)

    salt, sibling = bytes(range(16)), bytes(range(32))
    leaf = hashlib.sha256(b"\0" + salt + (7).to_bytes(8) + word(amount)).digest()
    root = hashlib.sha256(b"\1" + sibling + word(sibling_sum) + leaf + word(amount)).hexdigest()
    path = [[sibling.hex(), str(sibling_sum)]]
    return {
        "format": "reserves/1",
        "asset": SOL.model_dump(),
        "taken_at": TAKEN_AT,
        "total": str(total),
        "root": root,
        "player": 7,
        "leaves": [{"index": 1, "amount": str(amount), "salt": salt.hex(), "path": path}],
    }


def test_a_proof_written_from_the_specification_checks():
    data = forged(5, 6, 11)
    proof = checked(data)
    assert proof.balance == 5
    assert proof.model_dump(mode="json") == data
    public = {key: data[key] for key in ("format", "asset", "taken_at", "total", "root")}
    assert proof.fingerprint == fingerprint_of(public)


@settings(max_examples=30)
@given(books, st.integers(0, 10**12), rngs)
def test_every_holder_can_prove_their_balance_under_one_root(balances, fees, rng):
    proofs = proofs_of(balances | {NO_PLAYER: fees}, rng)
    found = {player: checked(each.model_dump(mode="json")) for player, each in proofs.items()}
    assert {player: proof.balance for player, proof in found.items()} == balances
    [(_, total)] = {(proof.root, proof.total) for proof in found.values()}
    assert total == sum(balances.values()) + fees
    leaves = [leaf for proof in found.values() for leaf in proof.leaves]
    assert (
        len({leaf.index for leaf in leaves}) == len({leaf.salt for leaf in leaves}) == len(leaves)
    )


def test_a_tree_of_nothing_has_a_total_of_nothing():
    top, [branch] = make_tree(SOL, TAKEN_AT, {}, Random(1))
    assert (top.total, branch.players) == (0, [])


@settings(max_examples=60)
@given(st.integers(3, 40), rngs)
def test_no_sums_in_a_proof_add_up_to_another_balance(holders, rng):
    balances = {player: rng.randint(10**29, 10**30) for player in range(1, holders + 1)}
    own = proofs_of(balances, rng)[1]
    above_own = {(level, leaf.index >> level) for leaf in own.leaves for level in range(8)}
    # The other sums in the paths are these, added up with the player's own parts.
    seen = {
        amount
        for leaf in own.leaves
        for level, (_, amount) in enumerate(leaf.path)
        if (level, leaf.index >> level ^ 1) not in above_own
    }
    assert sum(seen) == own.total - own.balance
    sums = {sum(some) for size in range(len(seen)) for some in itertools.combinations(seen, size)}
    assert sums.isdisjoint(balances.values())


def test_trees_of_up_to_32_holders_are_of_one_size():
    for holders in range(1, 33):
        proof = proofs_of(dict.fromkeys(range(1, holders + 1), 100), Random(holders))[1]
        assert len(proof.leaves[0].path) == 6


def test_the_same_books_give_other_parts_in_other_places():
    first, second = (proofs_of({1: 10**9, 2: 10**9}, Random(seed))[1] for seed in (1, 2))
    assert {leaf.amount for leaf in first.leaves}.isdisjoint(leaf.amount for leaf in second.leaves)
    assert [leaf.index for leaf in first.leaves] != [leaf.index for leaf in second.leaves]


@pytest.mark.parametrize("holders", [16, 8000])
def test_a_proof_fits_a_link(holders):
    rng = Random(holders)
    balances = {8 * 10**9 + number: rng.randint(1, 10**19) for number in range(holders)}
    top, branches = make_tree(ETH, TAKEN_AT, balances, rng)
    for player in branches[0].players:
        proof = prove(top, branches[0], player).model_dump_json().encode()
        assert link_to("https://example.github.io/croupier/checker.html", proof)


def test_a_negative_sum_is_refused():
    with pytest.raises(ValueError, match="greater than or equal to 0"):
        checked(forged(5, -4, 1))
    proof = checked(forged(5, 6, 11))
    proof.leaves[0].path[0] = ("00" * 32, -4)
    with pytest.raises(ProofError, match="negative"):
        check_reserves(proof)


@pytest.mark.parametrize(
    ("amount", "sibling_sum", "total"),
    [(5, 2**256 - 4, 1), (5, 2**256 - 4, 2**256 + 1), (2**256 + 5, 6, 11), (5, 2**256 + 6, 11)],
)
def test_a_sum_that_overflows_is_refused(amount, sibling_sum, total):
    with pytest.raises(ProofError, match="256 bits"):
        checked(forged(amount, sibling_sum, total))


@given(samples)
def test_one_leaf_cannot_serve_two_players(data):
    with pytest.raises(ProofError, match="does not lead to the root"):
        checked(data | {"player": data["player"] ^ 1})


@given(samples)
def test_a_leaf_cannot_be_counted_twice(data):
    leaf = data["leaves"][0]
    with pytest.raises(ProofError, match="same index"):
        checked(data | {"leaves": [leaf, leaf]})
    beyond = leaf | {"index": leaf["index"] + 2 ** len(leaf["path"])}
    with pytest.raises(ProofError, match="outside the tree"):
        checked(data | {"leaves": [leaf, beyond]})


@given(samples)
def test_paths_of_different_lengths_are_refused(data):
    data["leaves"][0]["path"].pop()
    with pytest.raises(ProofError, match="different lengths"):
        checked(data)


def changes_to(value):
    """Copies with one value changed, one key added, or one key or item taken out."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for change in changes_to(value[key]):
                changed = copy.copy(value)
                changed[key] = change
                yield changed
            shorter = copy.copy(value)
            del shorter[key]
            yield shorter
        if isinstance(value, dict):
            yield value | {"note": 1}
    elif isinstance(value, str):
        yield value[:-1] + ("2" if value.endswith("1") else "1")
    else:
        yield "1" if value is None else value ^ 1


@settings(max_examples=25)
@given(samples)
def test_any_change_is_refused_or_shows_in_the_root_or_the_balance(data):
    true = checked(data)
    for changed in changes_to(data):
        try:
            proof = checked(changed)
        except (ValueError, ProofError):
            continue
        if proof.fingerprint == true.fingerprint:
            # Leaving out a leaf can only understate the balance.
            [missing] = [leaf for leaf in true.leaves if leaf not in proof.leaves]
            assert proof.balance == true.balance - missing.amount


def test_a_proof_has_few_leaves_and_short_paths():
    data = forged(5, 6, 11)
    [leaf] = data["leaves"]
    for leaves in ([], [leaf] * 9, [leaf | {"path": []}], [leaf | {"path": leaf["path"] * 41}]):
        with pytest.raises(ValueError, match="List should have"):
            checked(data | {"leaves": leaves})


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_explanation_has_what_to_compare(language):
    proof = checked(forged(5 * 10**9, 6 * 10**9, 11 * 10**9))
    text = plain(explain_reserves(translator_for(language), proof))
    for fact in ("5 SOL", "11 SOL", " 7 ", "2027-01-15 08:00:00 UTC", proof.fingerprint):
        assert fact in text


def test_a_seed_gives_one_sample():
    assert reserves_proof(Random(3)) == reserves_proof(Random(3)) != reserves_proof(Random(4))
