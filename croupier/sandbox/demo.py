"""The demo: the real bot and worker, with everything that they talk to on this machine."""

import json
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

from croupier.sandbox.beacon import LocalBeacon
from croupier.sandbox.chains import EVM, local_chains
from croupier.sandbox.contracts import deploy_locally
from croupier.sandbox.desk import demo_door
from croupier.sandbox.files import write_private
from croupier.sandbox.folder import Folder
from croupier.sandbox.playground import Playground
from croupier.sandbox.processes import free_port
from croupier.sandbox.supervisor import Supervisor, supervising
from croupier.sandbox.telegram import LocalTelegram
from croupier.settings import Settings, given_settings, revealed, settings_from
from croupier.settings.games import GameSettings
from croupier.settings.players import PlayerSettings

# All that the demo takes from the environment: nothing that names a secret or a service.
HONOURED = {
    *GameSettings.model_fields,
    *PlayerSettings.model_fields,
    "address_pool",
    "beacon_lead_seconds",
    "fee_thresholds",
    "payout_poll_seconds",
    "review_thresholds",
    "scan_seconds",
    "sweep_seconds",
    "sweep_thresholds",
    "telegram_rate_limits",
    "withdrawal_fees",
}


async def run_demo(
    folder: Folder, telegram_url: str | None, on_ready: Callable[[dict[str, Any]], None]
) -> None:
    async with supervising(folder, "demo") as supervisor, AsyncExitStack() as stand_ins:
        starting = _prepare(supervisor, stand_ins, telegram_url)
        settings = await supervisor.progress.step("Starting the local chains and chat", starting)
        write_private(folder.demo_settings, json.dumps(revealed(settings), indent=2))
        await supervisor.serve(settings, lambda: on_ready(supervisor.endpoints))


async def _prepare(
    supervisor: Supervisor, stack: AsyncExitStack, telegram_url: str | None
) -> Settings:
    """Starts what stands in for the outside world, and gives the settings that point at it."""
    folder, enter = supervisor.folder, stack.enter_async_context
    given = {name: value for name, value in given_settings().items() if name in HONOURED}
    chains = await enter(local_chains(folder.path / "chains"))
    beacon = await enter(LocalBeacon(folder.path / "beacon"))
    telegram = None if telegram_url else await enter(LocalTelegram(folder.path / "telegram"))
    own = {
        "data_dir": folder.path,
        "seal_key": folder.seal_key(),
        "database_url": supervisor.embed_postgres(),
        "temporal_address": supervisor.embed_temporal(),
        "desk_port": free_port(),
        "telegram_url": telegram.url if telegram else telegram_url,
        "bot_token": LocalTelegram.token,
        "contracts_chain": EVM,
    }
    settings = settings_from(chains.settings | given | beacon.settings | own)
    await deploy_locally(chains.evm, settings)

    endpoints = supervisor.endpoints
    endpoints |= {"playground": None, "telegram": settings.telegram_url, "beacon": beacon.url}
    endpoints |= chains.endpoints
    if telegram:
        telegram.rate_limits = settings.telegram_rate_limits
        links = {
            "Temporal UI": endpoints["temporal_ui"],
            "Support desk": demo_door(settings, telegram),
        }
        endpoints["playground"] = (await enter(Playground(telegram, chains.faucets, links))).url
    return settings
