"""Busy groups play Dice under Telegram's rate limits, on a beacon with quicknet's period.

Each draw's round is held against the time at which the local Telegram took its announcement.
"""

import asyncio
import random

import click
import uvloop

from bench.dice import GAME_SECONDS, Tally, play_table
from bench.figures import percentile
from bench.stage import RATIONED, staged
from croupier.play.tables.store import StoredGame

DRAWN = "SELECT * FROM games WHERE state ->> 'signature' IS NOT NULL"


async def run(groups: int, draws: int) -> None:
    async with staged("croupier", **RATIONED) as stage, asyncio.TaskGroup() as tasks:
        delays = random.Random(1)
        playing = [
            tasks.create_task(play_table(stage, Tally(), delays.uniform(0, GAME_SECONDS)))
            for _ in range(groups)
        ]
        while len(rows := await stage.database.rows(DRAWN)) < draws:  # noqa: ASYNC110
            await asyncio.sleep(5)
        for task in playing:
            task.cancel()
    announcements = [m for m in stage.telegram.messages.values() if m.text.startswith("🔐")]
    sent = {message.text.split()[1]: message.sent_at for message in announcements}
    games = [game for game in (StoredGame.of(row).game for row in rows) if game.id in sent]
    ahead = [game.deal.beacon.time_of(game.beacon_round) - sent[game.id] for game in games]
    waits = [sent[game.id] - game.closed_at for game in games]
    print(
        f"{len(rows)} draws, {sum(seconds > 0 for seconds in ahead)} announced before their round"
    )
    print(f"least lead: {min(ahead):.2f} s; calls refused with 429: {stage.telegram.flood_errors}")
    print(f"closing to announcement: p50 {percentile(waits, 50):.1f} s, most {max(waits):.1f} s")


@click.command(help=__doc__)
@click.option("--groups", default=300, show_default=True)
@click.option("--draws", default=700, show_default=True)
def main(groups: int, draws: int) -> None:
    uvloop.run(run(groups, draws))


if __name__ == "__main__":
    main()
