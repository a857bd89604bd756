"""The demo: the real bot and worker, with everything that they talk to on this machine."""

import json
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

from croupier.sandbox.beacon import LocalBeacon
from croupier.sandbox.files import write_private
from croupier.sandbox.folder import Folder
from croupier.sandbox.supervisor import Supervisor, supervising
from croupier.sandbox.telegram import LocalTelegram
from croupier.settings import given_settings, revealed, settings_from
from croupier.settings.games import GameSettings

MADE_UP_TOKEN = "1000000001:croupier-demo-token"

# All that the demo takes from the environment: nothing that names a secret or a service.
HONOURED = {
    *GameSettings.model_fields,
    "address_pool",
    "beacon_lead_seconds",
    "fee_thresholds",
    "payout_poll_seconds",
    "scan_seconds",
    "sweep_seconds",
    "sweep_thresholds",
    "telegram_rate_limits",
}


async def run_demo(
    folder: Folder, telegram_url: str | None, on_ready: Callable[[dict[str, Any]], None]
) -> None:
    values = {name: value for name, value in given_settings().items() if name in HONOURED}
    async with supervising(folder, "demo") as supervisor, AsyncExitStack() as stand_ins:
        values |= {
            "data_dir": folder.path,
            "seal_key": folder.seal_key(),
            "database_url": supervisor.embed_postgres(),
            "temporal_address": supervisor.embed_temporal(),
        }
        values |= await supervisor.progress.step(
            "Starting local Telegram, chains and beacon",
            _start_stand_ins(supervisor, stand_ins, telegram_url),
        )
        settings = settings_from(values)
        write_private(folder.demo_settings, json.dumps(revealed(settings), indent=2))
        await supervisor.serve(settings, lambda: on_ready(supervisor.endpoints))


async def _start_stand_ins(
    supervisor: Supervisor, stack: AsyncExitStack, telegram_url: str | None
) -> dict[str, Any]:
    """Starts what stands in for the outside world, and gives the settings that point at it."""
    folder, endpoints = supervisor.folder.path, supervisor.endpoints
    beacon = await stack.enter_async_context(LocalBeacon(folder / "beacon"))
    endpoints |= {"beacon": beacon.url, "playground": None}
    token = MADE_UP_TOKEN
    if not telegram_url:
        telegram = await stack.enter_async_context(LocalTelegram(folder / "telegram"))
        telegram_url, token = telegram.url, telegram.token
    endpoints["telegram"] = telegram_url
    return {"telegram_url": telegram_url, "bot_token": token, **beacon.settings}
