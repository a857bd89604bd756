"""Keeps a page's address over a restart, since open tabs and the chat's links outlive a run."""

from aiohttp import web


async def listen(runner: web.AppRunner, port: int) -> int:
    """On that loopback port or, if something else has taken it, on any. Returns which."""
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
    except OSError:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
    return int(runner.addresses[0][1])
