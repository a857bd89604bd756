"""Real services on loopback, one of each for a test session (or for an xdist worker)."""

import itertools
import os
from functools import partial

import asyncpg
import pytest
from hypothesis import settings as hypothesis_settings

from croupier.db.migrate import migrate
from croupier.demo.beacon import LocalBeacon
from croupier.runtime.embedded.postgres import embedded_postgres
from croupier.runtime.embedded.temporal import embedded_temporal
from croupier.settings import PREFIX, Settings

pytest_plugins = ["tests.harness"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None)
hypothesis_settings.load_profile("seeded")

# The developer's own settings must not reach a test. Give a subprocess a folder of its own.
for name in [name for name in os.environ if name.upper().startswith(PREFIX)]:
    del os.environ[name]
Settings.model_config["env_file"] = None


@pytest.fixture(scope="session")
async def postgres_url(tmp_path_factory):
    async with embedded_postgres(tmp_path_factory.mktemp("postgres"), durable=False) as url:
        yield url


@pytest.fixture(scope="session")
def new_database(postgres_url):
    """`await new_database()` gives the URL of an empty database."""
    numbers = itertools.count(1)

    async def create(template="template1"):
        name = f"test_{next(numbers)}"
        connection = await asyncpg.connect(postgres_url)
        await connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        await connection.close()
        return f"{postgres_url.rpartition('/')[0]}/{name}"

    return create


@pytest.fixture(scope="session")
async def migrated_database(new_database):
    """`await migrated_database()` gives the URL of a copy of one that was migrated once."""
    url = await new_database()
    await migrate(url)
    return partial(new_database, template=url.rpartition("/")[2])


@pytest.fixture(scope="session")
async def temporal(tmp_path_factory):
    async with embedded_temporal(tmp_path_factory.mktemp("temporal")) as server:
        yield server


@pytest.fixture(scope="session")
async def beacon():
    async with LocalBeacon() as local:
        yield local
