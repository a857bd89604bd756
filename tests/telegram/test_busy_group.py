"""Three games at once in a group that has 20 messages a minute."""

import asyncio
from datetime import UTC, datetime

import pytest

from croupier.messaging.outbox import QueuedMessage
from croupier.telegram.sending.budget import ChatBudget
from croupier.telegram.sending.dispatcher import ChatQueue, MergedMessages
from tests.harness import game_id_of, has_button

TURNS, THINKING_SECONDS = 12, 5


@pytest.mark.system
async def test_every_turn_has_its_prompt_and_no_429_is_provoked(start_croupier):
    async with start_croupier(rate_limits=True, survivor_wait_seconds=10) as croupier:
        group, players = croupier.table(10)
        by_id = {player.id: player for player in players}
        dice = await croupier.open_dice(group, players)
        survivor = await croupier.ask(players[1], group, "/survivor 10", "Survivor")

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
        for turn in (f":{number}" for number in range(TURNS)):
            if (await croupier.game(dice)).ending:
                break
            prompt = await group.wait_for(
                lambda m, turn=turn: m.button("Roll") and m.button("Roll").data.endswith(turn)
            )
            await asyncio.sleep(THINKING_SECONDS)
            await by_id[prompt.mentions[0]].press(prompt, "Roll")
        others.cancel()

        rolls = [roll for rolls in (await croupier.game(dice)).rounds for roll in rolls]
        assert len(rolls) >= len(players) and not any(roll.automatic for roll in rolls)
        assert croupier.telegram.flood_errors == 0
        await group.wait_for(has_button("Trigger"))
        await group.wait_for("Rugged, 3 of 10")


@pytest.mark.parametrize(
    ("game", "waited", "first"),
    [("other", 14, "prompt"), ("other", 15, "witness"), ("own", 0, "witness")],
)
def test_a_prompt_passes_only_another_games_message_and_not_for_ever(game, waited, first):
    written = datetime.fromtimestamp(0, UTC)
    waiting = [
        MergedMessages(
            [QueuedMessage(id=1, kind=role, role=role, game_id=game_id, created_at=written)]
        )
        for role, game_id in (("witness", game), ("prompt", "own"))
    ]
    queue = ChatQueue(ChatBudget(is_group=True), waiting)
    assert min(waiting, key=lambda merged: queue.rank(merged, waited)).outgoing.role == first
