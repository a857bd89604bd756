"""Three games at once in a group that has 20 messages a minute."""

import asyncio

import pytest

from croupier.demo.beacon import LocalBeacon
from tests.harness import game_id_of, has_button, until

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


@pytest.mark.system
async def test_eager_players_cost_their_group_five_calls_and_a_prompt_a_tie(start_croupier):
    beacon = LocalBeacon(period=3)
    async with beacon, start_croupier(beacon, rate_limits=True, beacon_lead_seconds=4) as croupier:
        group, players = croupier.table(4)
        card = await croupier.open_dice(group, players)
        await asyncio.gather(*(player.press(card, "Join") for player in players[1:]))
        offer, seen = await group.wait_for(has_button("Ready to roll")), set()
        while not offer.button("Verify"):
            seen.add(offer)
            await asyncio.gather(*(p.press_data(offer, offer.buttons[0].data) for p in players))
            offer = await group.wait_for(lambda m: m.buttons and m not in seen)
        await until(lambda: card.deleted)
        ties = len((await croupier.game(card)).rounds) - 1
        assert croupier.telegram.calls_in[group.id] == 5 + ties
