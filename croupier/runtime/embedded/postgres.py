"""An embedded Postgres server."""

import os
import pwd
import secrets
import shutil
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import asyncpg
import psutil

from croupier.problem import Problem
from croupier.runtime.embedded.files import made_once
from croupier.runtime.embedded.processes import Child, ChildFailed, end, free_port, serving
from croupier.runtime.embedded.programs import POSTGRES, installed

# Something listens there, and cannot serve yet.
STARTING = (
    ConnectionResetError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
)


def postgres_url(directory: Path, port: int) -> str:
    return f"postgresql://croupier:{_password(directory)}@127.0.0.1:{port}/postgres"


async def check_database(url: str, *, may_be_starting: bool = False) -> None:
    try:
        connection = await asyncpg.connect(url, timeout=10)
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        if may_be_starting and (isinstance(error, STARTING) or type(error) is ConnectionError):
            return
        cause = str(error).partition("\n")[0] or "no answer"
        raise Problem(f"CROUPIER_DATABASE_URL: cannot reach the database: {cause}") from None
    await connection.close()


async def answers(url: str) -> bool:
    with suppress(Problem):
        await check_database(url)
        return True
    return False


@asynccontextmanager
async def embedded_postgres(
    directory: Path, durable: bool = True, port: int | None = None
) -> AsyncIterator[str]:
    """Serves the database kept in `directory`. Unless `durable`, a power cut may destroy it."""
    port = port or free_port()
    url = postgres_url(directory, port)
    programs = await installed(POSTGRES)
    data = directory / "data"
    if not data.exists():
        await _create(programs, data, durable)
    _hand_over(data)
    options = {
        "listen_addresses": "127.0.0.1",
        "port": port,
        "unix_socket_directories": "",
        "max_connections": 200,
        "fsync": "on" if durable else "off",
        # A failed statement's values may be a player's.
        "log_error_verbosity": "terse",
    }
    command = [str(programs / "postgres"), *(f"--{key}={value}" for key, value in options.items())]
    server = Child("postgres", command, directory, stop=signal.SIGINT, **_running_in(data))
    await server.end_leftover()
    await _clear_after_crash(data)
    async with serving(server, lambda: answers(url)):
        yield url


def _password(directory: Path) -> str:
    return made_once(directory / "password", secrets.token_hex)


def _hand_over(folder: Path) -> None:
    """Postgres refuses root, so root gives the folder, new or restored, to `nobody`."""
    if os.geteuid() == 0 and folder.owner() != "nobody":
        user = pwd.getpwnam("nobody")
        for path in [*folder.rglob("*"), folder]:
            os.lchown(path, user.pw_uid, user.pw_gid)


def _running_in(data: Path) -> dict[str, Any]:
    """Process options that point a Postgres program at `data`, whoever we are."""
    if os.geteuid() != 0:
        return {"cwd": data, "env": {"PGDATA": str(data.absolute())}}
    # That user may be barred from the folders above, so it starts inside and goes by /proc.
    user = pwd.getpwnam("nobody")
    identity = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
    return {"cwd": data, "env": {"PGDATA": "/proc/self/cwd"}, **identity}


async def _create(programs: Path, data: Path, durable: bool) -> None:
    """Builds the cluster beside its place, so that an interruption leaves no half of one."""
    draft = data.with_name("draft")
    command: list[str | Path] = [programs / "initdb", "--username=croupier", "--pwfile=../password"]
    command += ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
    command += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8", "--set=timezone=UTC"]
    command += [] if durable else ["--no-sync"]
    initdb = Child("initdb", command, data.parent, **_running_in(draft / "data"))
    await initdb.end_leftover()
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    (draft / "data").mkdir()
    (draft / "password").write_text(_password(data.parent))
    _hand_over(draft)
    async with initdb:
        if await initdb.ended():
            raise ChildFailed(initdb)
    (draft / "data").rename(data)
    shutil.rmtree(draft)


async def _clear_after_crash(data: Path) -> None:
    """Postgres will not start beside a dead server's backends, or if its ID is taken again."""
    lock = data / "postmaster.pid"
    if not lock.exists():
        return
    for process in psutil.process_iter(["name"]):
        if process.info["name"] == "postgres" and _works_in(process, data):
            await end(process, signal.SIGQUIT)
    lock.unlink(missing_ok=True)


def _works_in(process: psutil.Process, data: Path) -> bool:
    try:
        return data.samefile(process.cwd())
    except (psutil.Error, OSError):
        return False
