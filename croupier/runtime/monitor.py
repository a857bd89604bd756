"""A process's `/healthz` and `/metrics`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager

import structlog
from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from croupier.db.database import Database
from croupier.problem import Problem
from croupier.runtime.metrics import exposition

log = structlog.get_logger()

CHECK_SECONDS = 3


class Monitor:
    """Healthy means ready, with an answer from everything in `needs`."""

    def __init__(self, database: Database) -> None:
        self.needs: dict[str, Callable[[], Awaitable[object]]] = {
            "Postgres": lambda: database.execute("SELECT")
        }
        self._database = database
        self._is_ready = False

    def ready(self) -> None:
        self._is_ready = True
        log.info("ready")

    async def health(self, _: web.Request) -> web.Response:
        for name, ask in self.needs.items():
            try:
                await asyncio.wait_for(ask(), CHECK_SECONDS)
            except Exception:
                return web.Response(status=503, text=f"{name} does not answer\n")
        if not self._is_ready:
            return web.Response(status=503, text="starting, or standing by\n")
        return web.Response(text="ok\n")

    async def metrics(self, _: web.Request) -> web.Response:
        body = await exposition(self._database)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})


@asynccontextmanager
async def monitoring(database: Database, host: str, port: int) -> AsyncIterator[Monitor]:
    monitor = Monitor(database)
    routes = [web.get("/healthz", monitor.health), web.get("/metrics", monitor.metrics)]
    async with listening("metrics", routes, host, port):
        yield monitor


@asynccontextmanager
async def listening(
    name: str, routes: Iterable[web.RouteDef], host: str, port: int
) -> AsyncIterator[None]:
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise Problem(f"Cannot serve the {name} at {host}:{port}: {error.strerror}") from None
        log.info("listening", serves=name, host=host, port=runner.addresses[0][1])
        yield
    finally:
        await runner.cleanup()
