"""Plays one game of Dice on the installed Croupier's demo. Run beside tests/commands.py."""

import asyncio
import tempfile
from pathlib import Path

from commands import Table, audit, running

from croupier.demo.telegram import LocalTelegram


async def play(folder: Path) -> None:
    async with (
        LocalTelegram(rate_limits=False) as telegram,
        running(folder, "demo", "--telegram-url", telegram.url) as demo,
    ):
        await demo.ready()
        table = Table(telegram)
        await table.sit_down()
        await table.play_out()
        await table.check_settled(folder)
        await audit(folder)
        print(table.group.transcript())


with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(play(Path(scratch) / "demo"))
