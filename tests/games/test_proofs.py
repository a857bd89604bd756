"""`croupier verify`, on proofs as they are made, as people save them, and on other files."""

import base64
import json
import resource
import subprocess
import sys
import zlib

import pytest

from croupier import checker
from croupier.games.beacon import QUICKNET
from croupier.games.draws import commitment_to
from croupier.games.proofs.files import MOST_VALUES
from croupier.games.proofs.fingerprints import fingerprint_of
from tests.games.sitting import SIGNATURE, START, verify
from tests.games.test_dice_rules import Sitting

MEMORY_CAP = 512 * 2**20


def played(format):
    return Sitting(format=format).fill().finish().proof()


def test_a_fingerprint_is_the_example_in_the_manual():
    assert fingerprint_of({"a": 1}) == "YYQHJ-S206B-MCTGX-J2C5M-GAY3Z"


def test_a_proof_under_quicknet_verifies_and_prints_what_to_compare(tmp_path):
    result = verify(tmp_path, played(2))
    for expected in (
        "Fingerprint ",
        "Telegram dated it 2023-08-23 15:59:21",
        "Stake 10 CHIP · fees: 5% developer, 15% house",
        "2. <b>a_& (ID 2)",
        "Hash the seed as bytes",
    ):
        assert expected in result.output
    assert "\x1b" not in result.output and "⚠️" not in result.output
    assert result.output.endswith("\nVerified.\n")


def test_a_game_that_nobody_was_told_of_draws_after_its_wait_and_says_so(tmp_path):
    sitting = Sitting(witness=None, start=START - 300).fill()
    assert (sitting.game.beacon_round, sitting.game.timer.at) == (None, START)
    result = verify(tmp_path, sitting.finish().proof())
    assert sitting.game.beacon_round == QUICKNET.first_round_from(START + 2)
    assert result.exit_code == 0 and "there is no witness" in result.output


def test_a_format_1_proof_verifies_and_says_what_it_does_not_prove(tmp_path):
    result = verify(tmp_path, played(1))
    assert result.exit_code == 0
    for expected in (
        commitment_to(bytes(32)),
        "<b>a_& (ID 2)",
        "2023-08-23 15:59:21",
        "24 CHIP",
        "could have chosen the result",
    ):
        assert expected in result.output
    assert "\x1b" not in result.output
    assert result.output.endswith("\nVerified.\n")


def test_a_late_announcement_is_no_witness_in_format_1(tmp_path):
    proof = played(1) | {"announced_at": START + 3}
    assert "too late to be a witness" in verify(tmp_path, proof).output


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (["seed"], "01" * 32, "does not match the commitment"),
        (["moves", 3, "signature"], "a" + SIGNATURE[1:], "not that of beacon round 1000"),
        (["moves", 2, "at"], START + 60, "breaks the rules"),
        (["moves", 4, "player"], 2, "breaks the rules"),
        (["moves"], [], "do not finish"),
        (["outcome", "roster"], [1, 3, 2], "stated roster"),
        (["outcome", "record", "rounds", 0, 0, "face"], 7, "stated record"),
        (["outcome", "ending", "house"], "451", "stated ending"),
        (["outcome", "ending", "payouts"], {"9": "2400"}, "stated ending"),
        (["terms", "stake"], "2000", "stated ending"),
        (["terms", "seats"], 99, "terms are not valid"),
        (["deal", "beacon_lead_seconds"], 1, "too soon"),
        (["deal", "stall_seconds"], 5, "stall window"),
        (["deal", "id"], "poker-abcdef", "no game"),
        (["format"], 3, "format"),
        (["announced_at"], 1e300, "announced_at"),
        (["moves", 0, "at"], -1e300, "moves.0.at"),
        (["deal", "beacon", "genesis_time"], 10**30, "genesis_time"),
    ],
)
def test_a_tampered_format_1_proof_is_refused(tmp_path, path, value, complaint):
    proof = place = played(1)
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    result = verify(tmp_path, proof)
    assert result.exit_code == 1
    assert complaint in result.output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_proof_saved_by_windows_verifies(tmp_path, encoding):
    text = json.dumps(played(2), indent=4).replace("\n", "\r\n")
    assert verify(tmp_path, text.encode(encoding)).exit_code == 0


@pytest.mark.parametrize("content", [b"", b"\x89PNG\xff", b"[]", b"[" * 100_000])
def test_a_file_that_is_no_proof_gets_one_line(tmp_path, content):
    result = verify(tmp_path, content)
    assert result.exit_code == 1
    assert result.output.startswith("Error: This is no proof")
    assert result.output.count("\n") == 1


def test_the_link_and_the_page_that_the_bot_sends_verify_too(tmp_path):
    proof = json.dumps(played(2)).encode()
    link = checker.link_to("https://example.org/check", proof).encode()
    for content in (link, b" " + link + b"\r\n", checker.page_with(proof)):
        assert verify(tmp_path, content).output == verify(tmp_path, proof).output
    assert "cut short" in verify(tmp_path, link[:-40]).output


def filled_with(item, proof, *path, keyed=False):
    """The proof, with as many of the item at `path` as the limits allow."""
    place = proof
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = "HERE"
    count = (MOST_VALUES - 1000) // (1 + (item[0] in "[{"))
    if keyed:
        items = (f'"{n:07}":{item}' for n in range(count))
        filling = "{" + ",".join(items) + "}"
    else:
        filling = "[" + ",".join([item] * count) + "]"
    return json.dumps(proof).replace('"HERE"', filling).encode()


def bomb():
    return b"https://example.org/#" + base64.urlsafe_b64encode(zlib.compress(bytes(2**28)))


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (lambda: json.dumps(played(1) | {"moves": [0] * 6_000_000}).encode(), "larger than 10 MB"),
        (lambda: json.dumps(played(1) | {"moves": [0] * 3_000_000}).encode(), "500,000 values"),
        (bomb, "larger than 10 MB"),
        (lambda: filled_with("0", played(1), "moves"), "moves.0"),
        (lambda: filled_with("{}", played(2), "moves"), "moves.0.kind"),
        (lambda: filled_with('{"kind":""}', played(2), "moves"), "moves"),
        (lambda: filled_with("[]", played(1), "outcome", "record"), "record"),
        (lambda: filled_with("[]", played(2), "terms", "stake"), "stake"),
        (lambda: filled_with("0", played(2), "names", keyed=True), "names"),
        (lambda: filled_with("0", played(2), "ending", keyed=True), "ending"),
        (lambda: filled_with("0", played(2), "terms", keyed=True), "terms"),
    ],
)
@pytest.mark.system
def test_a_huge_file_is_refused_in_one_line_under_a_memory_cap(tmp_path, content, complaint):
    path = tmp_path / "proof.json"
    path.write_bytes(content())
    result = subprocess.run(
        [sys.executable, "-m", "croupier", "verify", path],
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr[-500:]
    assert complaint in result.stderr
