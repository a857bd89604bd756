"""A limit on the size of files fills the disk for one process, and needs no privilege."""

import asyncio
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from croupier.demo.telegram import LocalTelegram
from croupier.runtime.embedded.processes import is_alive
from tests.commands import CROUPIER, Table, eventually, running
from tests.starting.doors import at_login
from tests.test_run import write_dotenv

pytestmark = pytest.mark.system


def limit_files(pid, size):
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def recorded(folder, name):
    return int(next(folder.glob(f"*/{name}.pid")).read_text().split()[0])


def own_files(folder):
    files = [*folder.iterdir(), *(folder / "logs").iterdir()]
    return {file: file.read_bytes() for file in files if file.is_file()}


async def test_run_outlives_a_full_disk_and_brings_everything_back(tmp_path, beacon, temporal):
    folder = tmp_path / "live"
    own = {"temporal_address": temporal.address, "temporal_task_queue": tmp_path.name}
    async with LocalTelegram(rate_limits=False) as telegram:
        write_dotenv(tmp_path, telegram, beacon, **own)
        async with running(folder, "run") as run:
            await run.ready()
            await eventually(lambda: "event=ready" in run.output.partition("desk: ")[2])
            limit_files(run.process.pid, 0)
            await eventually(lambda: "is full" in run.output)
            before, old = own_files(folder), run.endpoints["pids"]
            for name in ("bot", "postgres"):
                os.kill(recorded(folder, name), signal.SIGKILL)
            await eventually(lambda: "bot: " in run.output.partition("Starting it again")[2])
            assert own_files(folder) == before

            limit_files(run.process.pid, resource.RLIM_INFINITY)
            await eventually(lambda: run.endpoints["pids"]["bot"] != old["bot"])
            await eventually(lambda: recorded(folder, "bot") == run.endpoints["pids"]["bot"])
            table = Table(telegram)
            await table.sit_down()
            await table.play_out()
            assert is_alive(psutil.Process(recorded(folder, "postgres")))
            assert (folder / "logs/bot.log").read_text().count("event=ready") == 2
    assert run.process.returncode == 0
    assert run.output.count("is full") == run.output.count("has room again") == 1


async def test_a_start_on_a_full_disk_waits_for_room(tmp_path, beacon):
    async with LocalTelegram() as telegram:
        write_dotenv(tmp_path, telegram, beacon)
        async with running(tmp_path / "live", "run") as run:
            limit_files(run.process.pid, 0)
            await eventually(lambda: "is full" in run.output)
            assert not (tmp_path / "live").exists()
            limit_files(run.process.pid, resource.RLIM_INFINITY)
            await eventually(lambda: "Starting Postgres" in run.output)
            await run.stop(signal.SIGTERM)


async def test_run_serves_although_none_of_its_output_can_be_written(site, tmp_path, beacon):
    await site.open()
    site.postgres.refusals.append(at_login("57P03", "the database system is starting up"))
    names = ("database_url", "temporal_address", "temporal_task_queue")
    write_dotenv(tmp_path, site.telegram, beacon, **{name: site.settings[name] for name in names})
    with Path("/dev/full").open("w") as full:  # noqa: ASYNC230
        run = await asyncio.create_subprocess_exec(
            CROUPIER, "run", "--data-dir=live", cwd=tmp_path, stdout=full, stderr=full
        )
    try:
        # The desk starts after the announcement.
        await eventually(lambda: (tmp_path / "live/logs/desk.pid").exists() or run.returncode)
    finally:
        run.terminate()
    assert await run.wait() == 0


def test_a_service_is_not_ended_by_its_own_log(tmp_path):
    script = """
import structlog
from croupier.runtime.service import run_service
async def serve(settings):
    structlog.get_logger().warning("lost")
    print("served")
run_service(serve)
"""
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-c", script]
        done = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=full)
    assert (done.returncode, done.stdout) == (0, b"served\n")


def test_a_log_takes_no_half_of_a_line(tmp_path):
    log = tmp_path / "log"
    log.write_text("first\n")
    script = """
import contextlib, pathlib, resource
from croupier.runtime.embedded.files import append_whole
resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
with contextlib.suppress(OSError):
    append_whole(pathlib.Path("log"), b"too long\\n")
append_whole(pathlib.Path("log"), b"ok\\n")
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert log.read_text() == "first\nok\n"
