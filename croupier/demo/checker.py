"""Hosts the checker page for the demo."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from croupier.checker import PAGE
from croupier.demo.hosting import listen
from croupier.runtime.embedded.files import made_once
from croupier.runtime.embedded.processes import free_port


@asynccontextmanager
async def hosted_checker(port_file: Path) -> AsyncIterator[str]:
    """Gives its address, which stays the same if it can, since the chat's links outlive a run."""

    async def page(_: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE)

    app = web.Application()
    app.router.add_get("/", page)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        port = int(made_once(port_file, lambda: str(free_port())))
        yield f"http://127.0.0.1:{await listen(runner, port)}"
    finally:
        await runner.cleanup()
