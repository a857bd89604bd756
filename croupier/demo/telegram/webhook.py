"""Delivers the bot's updates to its webhook, each until it is answered with a 2xx."""

import asyncio
from contextlib import suppress

import aiohttp

from croupier.demo.telegram.updates import Updates

_RETRY_SECONDS = 0.1


class Webhook:
    def __init__(self, updates: Updates) -> None:
        self.url = ""
        self._updates = updates
        self._task: asyncio.Task[None] | None = None

    def set(self, url: str, secret: str | None) -> None:
        self.delete()
        self.url = url
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        self._task = asyncio.create_task(self._deliver(url, headers))

    def delete(self) -> None:
        self.url = ""
        if self._task:
            self._task.cancel()

    async def _deliver(self, url: str, headers: dict[str, str]) -> None:
        async with aiohttp.ClientSession(headers=headers, raise_for_status=True) as http:
            while True:
                for update in await self._updates.poll(0, 1, 50):
                    while not await _post(http, url, update):  # noqa: ASYNC110
                        await asyncio.sleep(_RETRY_SECONDS)
                    self._updates.confirm(update["update_id"] + 1)


async def _post(http: aiohttp.ClientSession, url: str, update: object) -> bool:
    with suppress(aiohttp.ClientError):
        async with http.post(url, json=update):
            return True
    return False
