"""The demo: the real bot and worker, with everything that they talk to on this machine."""

import json
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

from croupier.runtime.embedded.files import write_private
from croupier.runtime.embedded.folder import Folder
from croupier.runtime.embedded.supervisor import supervising
from croupier.runtime.loading import load
from croupier.settings import Settings, revealed


async def run_demo(
    folder: Folder, telegram_url: str | None, on_ready: Callable[[dict[str, Any]], None]
) -> None:
    async def prepare() -> Settings:
        # Imported only now, so that the bot and the worker import their libraries meanwhile.
        start = load("croupier.demo.stand_ins").start_stand_ins
        settings: Settings = await start(supervisor, stand_ins, telegram_url)
        write_private(folder.demo_settings, json.dumps(revealed(settings), indent=2))
        return settings

    async with supervising(folder, "demo") as supervisor, AsyncExitStack() as stand_ins:
        preparing = supervisor.progress.step("Starting the local chains and chat", prepare())
        await supervisor.serve(preparing, lambda: on_ready(supervisor.endpoints))
