"""Three games at once in a group that has 20 messages a minute."""

import asyncio
import time
from datetime import UTC, datetime

import pytest

from croupier.messaging.outbox import QueuedMessage
from croupier.telegram.sending.budget import ChatBudget
from croupier.telegram.sending.dispatcher import ChatQueue, MergedMessages
from tests.harness import game_id_of, has_button

TURNS, THINKING_SECONDS = 12, 5


async def test_every_turn_prompt_comes_within_5_seconds_and_no_429_is_provoked(start_croupier):
    async with start_croupier(rate_limits=True, survivor_wait_seconds=10) as croupier:
        group, players = croupier.table(10)
        by_id = {player.id: player for player in players}
        dice = await croupier.open_dice(group, players)
        survivor = await croupier.ask(players[1], group, "/survivor", "Survivor")

        async def keep_the_group_busy():
            await asyncio.gather(*(player.press(survivor, "Join") for player in players))
            raffle = await croupier.ask(players[2], group, "/ruglette 1 10 3", "Ruglette")
            for player in players:
                await asyncio.sleep(3)
                await player.press(raffle, "Join")
                await player.press_data(survivor, f"trigger:{game_id_of(survivor)}")
                player.say(group, "/games")
            while True:
                await asyncio.sleep(1)
                [alive, *_] = (await croupier.game(survivor)).alive
                await by_id[alive].press_data(survivor, f"trigger:{game_id_of(survivor)}")

        others = asyncio.create_task(keep_the_group_busy())
        await asyncio.gather(*(player.press(dice, "Join") for player in players[1:]))
        waits = []
        while len(waits) < TURNS and not (await croupier.game(dice)).ending:
            asked_at, turn = time.time(), f":{len(waits)}"
            prompt = await group.wait_for(
                lambda m, turn=turn: m.button("Roll") and m.button("Roll").data.endswith(turn)
            )
            waits.append(prompt.sent_at - asked_at)
            await asyncio.sleep(THINKING_SECONDS)
            await by_id[prompt.mentions[0]].press(prompt, "Roll")
        others.cancel()

        assert max(waits) < 5, group.transcript()
        assert croupier.telegram.flood_errors == 0
        await group.wait_for(has_button("Trigger"))
        await group.wait_for("Rugged, 3 of 10")


@pytest.mark.parametrize(
    ("game", "waited", "first"),
    [("other", 14, "prompt"), ("other", 15, "witness"), ("own", 0, "witness")],
)
def test_a_prompt_passes_only_another_games_letter_and_not_for_ever(game, waited, first):
    written = datetime.fromtimestamp(0, UTC)
    parcels = [
        MergedMessages(
            [QueuedMessage(id=1, kind=role, role=role, game_id=game_id, created_at=written)]
        )
        for role, game_id in (("witness", game), ("prompt", "own"))
    ]
    lane = ChatQueue(ChatBudget(is_group=True), parcels)
    assert min(parcels, key=lambda parcel: lane.rank(parcel, waited)).letter.role == first
