import importlib
import os
import secrets
import signal
import socket
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import pytest
from cryptography.fernet import Fernet

from croupier.demo.telegram import LocalTelegram
from croupier.runtime.service import run_service
from croupier.settings import environment_for, settings_from
from tests.harness import FORKS, until
from tests.starting.doors import PostgresDoor, TemporalDoor


def _serve(name, environment, log, listener):
    """The real process, with less patience, so that the tests need little."""
    from tenacity import stop_after_delay, wait_fixed

    from croupier import waiting
    from croupier.db import connecting
    from croupier.desk.server import serve_desk
    from croupier.runtime import service
    from croupier.temporal import client as temporal

    connecting.CONNECT_SECONDS = temporal.CONNECT_SECONDS = 1
    service.CLEAN_UP_SECONDS = 0.5
    temporal.register_attributes.retry.stop = stop_after_delay(2)
    waiting.PAUSES = wait_fixed(0.02)
    os.environ.update(environment)
    with log.open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    os.chdir(log.parent)
    if name == "desk":
        run_service(lambda settings: serve_desk(settings, listener))
    else:
        run_service(importlib.import_module(name).serve)


class Start:
    """A bot, a worker or a desk on its way up."""

    def __init__(self, name, settings, log):
        self._log = log
        log.touch()
        with socket.create_server(("127.0.0.1", 0)) as listener:
            arguments = (name, environment_for(settings), log, listener)
            self.process = FORKS.Process(target=_serve, args=arguments, daemon=True)
            self.process.start()

    @property
    def log(self):
        return self._log.read_text()

    async def says(self, text, times=1):
        await until(lambda: self.log.count(text) >= times or not self.process.is_alive(), 60)
        assert self.log.count(text) >= times, self.log

    async def ready(self):
        await self.says("event=ready")

    async def ended(self):
        await until(lambda: not self.process.is_alive())
        assert "Traceback" not in self.log, self.log
        return self.process.exitcode

    async def stop(self):
        os.kill(self.process.pid, signal.SIGTERM)
        assert await self.ended() == 0, self.log

    async def complaint(self):
        assert await self.ended() == os.EX_CONFIG, self.log
        [line] = self.log.splitlines()
        return line


class Site:
    """A new database, Temporal and Telegram, with doors that are still shut before the two."""

    def __init__(self, url, temporal, telegram, folder):
        self.direct_url, self.telegram, self._folder = url, telegram, folder
        self.postgres, self.temporal = PostgresDoor(urlsplit(url).port), TemporalDoor(temporal.port)
        self.url = url.replace(f":{self.postgres.behind}/", f":{self.postgres.port}/")
        self.password = urlsplit(url).password
        self.starts = []
        self.settings = {
            "bot_token": telegram.token,
            "telegram_url": telegram.url,
            "beacon_urls": [telegram.url],
            "database_url": self.url,
            "temporal_address": f"127.0.0.1:{self.temporal.port}",
            "temporal_task_queue": f"start-{secrets.token_hex(4)}",
            "seal_key": Fernet.generate_key().decode(),
        }

    async def open(self):
        await self.postgres.open()
        await self.temporal.open()

    def start(self, name, **changes):
        settings = settings_from(self.settings | {"data_dir": self._folder} | changes)
        self.starts.append(Start(name, settings, self._folder / f"{len(self.starts)}.log"))
        return self.starts[-1]


@pytest.fixture
async def site(new_database, temporal, tmp_path):
    async with AsyncExitStack() as stack:
        telegram = await stack.enter_async_context(LocalTelegram(rate_limits=False))
        site = Site(await new_database(), temporal, telegram, tmp_path)
        await stack.enter_async_context(site.postgres)
        await stack.enter_async_context(site.temporal)
        yield site
        for start in site.starts:
            start.process.kill()
            start.process.join()
            print(start.log)
    for start in site.starts:
        assert site.password not in start.log
        assert telegram.token not in start.log
