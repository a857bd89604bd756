"""The commitment, the witness, the beacon and the proof, on a beacon that keeps real time."""

import hashlib

import pytest

from croupier.games.proof import Proof, check
from croupier.sandbox.beacon import LocalBeacon
from tests.harness import game_id_of, has_button, is_result_of, until


@pytest.fixture(scope="module")
async def timely(start_croupier):
    async with LocalBeacon() as beacon, start_croupier(beacon=beacon) as croupier:
        yield croupier


async def test_the_roster_is_announced_before_its_round_and_the_seed_is_secret_until_the_end(
    timely,
):
    group, (ann, bob) = timely.table(2)
    card = await timely.open_dice(group, [ann, bob])
    on_the_card = card.text
    await timely.ask(ann, group, f"/verify {game_id_of(card)}", "still secret")
    result = await timely.play_dice(card, [ann, bob])

    proof = Proof.model_validate(await timely.proof(bob, result))
    game = check(proof)
    witness = await group.wait_for("is closed")
    assert hashlib.sha256(bytes.fromhex(proof.seed)).hexdigest() in on_the_card
    assert f"round {game.beacon_round}" in witness.text
    assert timely.beacon.chain.time_of(game.beacon_round) >= game.closed_at + 2
    assert proof.announced_at == witness.date.timestamp()
    assert proof.is_witnessed
    assert [message for message in group.history if proof.seed in message.text] == [result]
    history = await timely.temporal.get_workflow_handle(game.id).fetch_history()
    assert not any(proof.seed.encode() in event.SerializeToString() for event in history.events)
    assert proof.seed not in timely.bot.log.read_text() + timely.worker.log.read_text()

    await ann.press(result, "Verify")
    assert "TEST PROOF" in (await ann.wait_for("round 1 seat 1")).text
    for typed in ("", game.id.upper(), "#" + game.id.removeprefix("dice-")):
        await timely.ask(ann, group, f"/verify {typed}", proof.seed)


async def test_a_closed_game_waits_out_a_beacon_outage(timely):
    group, (ann, bob) = timely.table(2)
    card = await timely.open_dice(group, [ann, bob])
    timely.beacon.down = True
    await bob.press(card, "Join")
    await group.wait_for("Waiting for beacon round")
    await until(lambda: f'beacon" game={game_id_of(card)}' in timely.worker.log.read_text())
    assert await timely.balance(bob) == ("990", "10")
    timely.beacon.down = False
    await group.wait_for(has_button("Roll"))


@pytest.mark.parametrize("beacon_is_down", [True, False])
async def test_the_stall_window_refunds_only_if_the_beacon_cannot_be_had(timely, beacon_is_down):
    group, (ann, bob) = timely.table(2)
    card = await timely.open_dice(group, [ann, bob])
    timely.beacon.down = True
    await bob.press(card, "Join")
    game = await timely.game(card)
    await until(lambda: f'beacon" game={game.id}' in timely.worker.log.read_text())
    timely.beacon.down = beacon_is_down
    game.closed_at -= timely.settings.stall_seconds
    await timely.database.execute(
        "UPDATE games SET state = $2 WHERE id = $1 AND stage = 'closed'",
        game.id,
        game.model_dump(mode="json"),
    )
    if beacon_is_down:
        assert "did not come in time" in (await group.wait_for(is_result_of(card))).text
        assert await timely.balance(bob) == ("1000", "0")
    else:
        await group.wait_for(has_button("Roll"))
    timely.beacon.down = False
