import asyncio
import os
import signal

import aiohttp
import asyncpg
import pytest
from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
from temporalio.client import Client

from croupier.problem import Problem
from croupier.runtime.embedded import programs
from croupier.runtime.embedded.postgres import answers, embedded_postgres
from croupier.runtime.embedded.processes import Child

pytestmark = pytest.mark.system


async def query(url, sql):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval(sql)
    finally:
        await connection.close()


async def test_each_new_database_is_empty_and_speaks_utf8(new_database):
    first, second = await new_database(), await new_database()
    await query(first, "CREATE TABLE mine ()")
    assert await query(second, "SELECT to_regclass('mine')") is None
    assert await query(second, "SELECT lower('ÉЖ')") == "éж"


async def test_postgres_refuses_a_wrong_password(postgres_url):
    with pytest.raises(asyncpg.InvalidPasswordError):
        await asyncpg.connect(postgres_url, password="guess")


async def test_postgres_in_a_private_folder_survives_a_kill_and_a_restart(tmp_path):
    tmp_path.chmod(0o700)
    directory = tmp_path / "my données"
    async with embedded_postgres(directory, durable=False) as url:
        await query(url, "CREATE TABLE kept AS SELECT 7 AS number")
        os.kill(int((directory / "postgres.pid").read_text().split()[0]), signal.SIGKILL)
        while not await answers(url):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert not await answers(url)
    async with embedded_postgres(directory, durable=False) as url:
        assert await query(url, "SELECT number FROM kept") == 7
    assert tmp_path.stat().st_mode & 0o777 == 0o700


async def test_temporal_keeps_histories_for_a_week_and_serves_its_ui(temporal):
    client = await Client.connect(temporal.address)
    request = DescribeNamespaceRequest(namespace="default")
    namespace = await client.workflow_service.describe_namespace(request)
    assert namespace.config.workflow_execution_retention_ttl.ToTimedelta().days == 7
    async with aiohttp.request("GET", f"{temporal.ui_url}/api/v1/settings") as response:
        assert response.status == 200


@pytest.mark.parametrize("same_start_time", [True, False])
async def test_a_leftover_is_ended_but_a_stranger_with_its_id_is_not(tmp_path, same_start_time):
    async with Child("earlier", ["sleep", "60"], tmp_path) as earlier:
        record = (tmp_path / "earlier.pid").read_text()
        (tmp_path / "later.pid").write_text(record if same_start_time else record + "1")
        async with Child("later", ["sleep", "60"], tmp_path):
            assert (earlier.process.poll() is not None) == same_start_time


async def test_a_program_is_fetched_once_and_a_failed_fetch_does_not_count(tmp_path, monkeypatch):
    fetcher = tmp_path / "fetcher"
    monkeypatch.setattr(programs, "cache", lambda: tmp_path)
    monkeypatch.setattr(programs.sys, "executable", str(fetcher))
    fetcher.write_text(f"#!/bin/sh\nmkdir -p '{tmp_path}/tool-1'; echo no network; exit 1")
    fetcher.chmod(0o700)
    with pytest.raises(Problem, match=r"Could not fetch tool==1 .* no network"):
        await programs.installed("tool==1")

    fetcher.write_text("#!/bin/sh\necho fetched")
    folders = await asyncio.gather(*(programs.installed("tool==1") for _ in range(3)))
    assert set(folders) == {tmp_path / "tool-1/bin"}
    assert (tmp_path / "tool-1.log").read_text() == "no network\nfetched\n"
