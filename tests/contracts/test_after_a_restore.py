"""A backup from before a round is put under the real bot and worker."""

import re

import pytest

from croupier.play.onchain.rounds import read_round
from tests.contracts.arena import ETH, open_arena
from tests.harness import until
from tests.treasury.test_staff import staff
from tests.upgrades.test_restores import load_by_hand, stopped  # noqa: F401

pytestmark = pytest.mark.system


async def test_a_round_that_the_backup_lacks_is_kept_and_pays_its_winner(
    start_croupier,
    stopped,  # noqa: F811
    tmp_path,
):
    async with open_arena(start_croupier, tmp_path) as arena:
        croupier, (group, players) = arena.croupier, await arena.table(2)
        await staff(arena, f"backup {tmp_path / 'backup'}")
        card = await arena.open(players[0], group, "/ruglette 0.1 2 1 onchain")
        await arena.press(players[1], card, "Join")
        state = await arena.state(card, lambda state: state.will_play)
        seats = {await arena.seat_of(user): user for user in players}
        # A transaction is traced by old state, of which the node keeps little.
        async with arena.paused(), stopped(croupier):
            await load_by_hand(croupier, tmp_path / "backup")

        async def both_are_traced():
            found = re.findall(r"seat: (book \d+ \d+)", await staff(arena, "unknown list"))
            return len(found) == 2 and found

        for advice in await until(both_are_traced, 60):
            await staff(arena, f"unknown {advice}")
        await arena.warp(state.draw_at)
        found = "SELECT id FROM onchain_rounds WHERE number = $1 AND finished"
        name = await until(lambda: croupier.database.value(found, state.id), 60)
        [winner] = (await read_round(croupier.database, name)).state.winners
        await seats[winner].private.wait_for(f"prize of 0.2 ETH from {name} has arrived")
        for seat, user in seats.items():
            assert await arena.gain(user) == (ETH if seat == winner else -ETH) // 10
