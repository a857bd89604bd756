"""The database, Temporal and the beacon."""

import asyncio
import time

import aiohttp
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from temporalio.service import RPCError

from croupier.db.database import Sql
from croupier.db.migrate import known_revisions, with_alembic
from croupier.drand import BeaconUnavailable, Drand
from croupier.play.tables.store import any_sealed_seed
from croupier.play.uptime import up_since
from croupier.problem import Problem
from croupier.seal import Seal
from croupier.settings import Settings
from croupier.temporal.client import connect_temporal, has_attributes

WAIT_SECONDS = 10
# Old enough to be out even if this clock is a little fast.
BEACON_AGE_SECONDS = 10


async def check_schema(settings: Settings) -> None:
    wanted, present = await with_alembic(
        settings.postgres_url,
        lambda config: (
            set(ScriptDirectory.from_config(config).get_heads()),
            set(MigrationContext.configure(config.attributes["connection"]).get_current_heads()),
        ),
    )
    if present - known_revisions():
        raise Problem("It was made by a newer release of Croupier. Install that one.")
    if present != wanted:
        raise Problem("Its tables are not this release's. Run: croupier migrate")


async def check_books(settings: Settings, sql: Sql) -> str:
    if sealed := await any_sealed_seed(sql):
        try:
            Seal(settings).open(sealed)
        except Problem as problem:
            raise Problem(f"{problem}. Restore the key from your backup.") from None
    if await up_since(sql) is None:
        return "up to date; the bot or the worker is not running"
    return "up to date; the bot and a worker are running"


async def check_temporal(settings: Settings) -> str:
    if settings.temporal_address is None:
        return "embedded, so `croupier run` starts it"
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            await has_attributes(await connect_temporal(settings))
    except (RuntimeError, RPCError, TimeoutError) as error:
        raise Problem(
            f"No usable answer at {settings.temporal_address}. Start it, or correct "
            f"CROUPIER_TEMPORAL_ADDRESS or CROUPIER_TEMPORAL_TLS. ({error!s:.200})"
        ) from None
    return f"namespace {settings.temporal_namespace} at {settings.temporal_address}"


async def check_beacon(settings: Settings) -> str:
    chain, urls = settings.beacon_chain, settings.beacon_urls
    recent = max(chain.first_round_from(time.time() - BEACON_AGE_SECONDS) - 1, 1)

    async def serves(url: str) -> bool:
        try:
            return bool(await Drand([url], http).signature(chain, recent))
        except BeaconUnavailable:
            return False

    async with aiohttp.ClientSession() as http:
        good = sum(await asyncio.gather(*map(serves, urls)))
    if not good:
        raise Problem(
            f"No relay has a valid round {recent}, so games would wait. Check this machine's "
            "network and clock, or name other relays in CROUPIER_BEACON_URLS."
        )
    return f"round {recent} verified from {good} of {len(urls)} relays"
