"""Presses that come at the same instant, and so share a transaction."""

import asyncio

from croupier.play.tables.store import lock_game
from tests.harness import answer_to, game_id_of, has_button, until
from tests.telegram.target_kit import start_target


async def lobby(croupier, command):
    group, [creator] = croupier.table(1)
    return await croupier.ask(creator, group, command, has_button("Join")), creator


async def test_a_crowd_is_seated_in_order_and_each_refusal_costs_only_its_own_seat(croupier):
    card, creator = await lobby(croupier, "/dice 10 6")
    crowd = croupier.players(9)
    known, broke, limited = crowd[8], crowd[1], crowd[3]
    await answer_to(known, known.private, "/balance")
    await answer_to(limited, limited.private, "/limits daily 5 CHIP")
    elsewhere, _ = await lobby(croupier, "/dice 995 3")
    await broke.press(elsewhere, "Join")

    presses = [crowd[0], *crowd]
    toasts = await asyncio.gather(*(player.tap(card, "Join") for player in presses))
    seated = [crowd[seat] for seat in (0, 2, 4, 5, 6)]
    assert (await croupier.game(card)).roster == [player.id for player in (creator, *seated)]
    refused = {place: toast.text for place, toast in enumerate(toasts) if toast.alert}
    causes = {1: "already", 2: "10 CHIP", 4: "limit", 8: "Too late", 9: "Too late"}
    assert refused.keys() == causes.keys()
    assert all(cause in refused[place] for place, cause in causes.items())
    assert [await croupier.balance(player) for player in seated] == [("990", "10")] * 5
    await croupier.audit()


async def test_a_crowds_guesses_count_in_their_order_and_each_receipt_is_its_own(gallery):
    group, (creator, slow, quick, broke) = gallery.table(4, bot_admin=True)
    card = await start_target(gallery, creator, group, target="42.5")
    await answer_to(broke, broke.private, "/limits daily 1 CHIP")
    # A reply to a person takes one more look-up, so the guesses behind it are ready first.
    slow.say(group, "/guess 42", reply_to=quick.say(group, "good luck"))
    broke.say(group, "/guess 42.5")
    for amount in (43, 44, 45, 46, 42.5):
        quick.say(group, f"/guess {amount}")

    for amount, left in ((43, 3), (44, 2), (45, 1), (46, 0)):
        receipt = await quick.wait_for(f"{amount} CHIP is in the pool")
        assert f"left: {left} of" in receipt.text
    await gallery.settled()
    game = await gallery.game(card)
    assert [guess.player for guess in game.leaders] == [slow.id, quick.id]
    assert game.attempts == {slow.id: 1, quick.id: 4}


async def test_a_game_that_stays_locked_holds_up_no_other_in_its_batch(croupier):
    (held, _), (free, _) = [await lobby(croupier, "/dice 10 3") for _ in range(2)]
    ann, bob = croupier.players(2)
    async with croupier.database.transaction() as tx:
        await lock_game(tx, game_id_of(held))
        waiting, passing = ann.tap(held, "Join"), bob.tap(free, "Join")
        await until(passing.done)
        assert not waiting.done()
    assert not (await waiting).alert
    assert not passing.result().alert
