"""The local Telegram, with calls that hang, updates that stray, and a short memory."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from croupier.demo.telegram import Chat, LocalTelegram, Message
from croupier.demo.telegram.updates import Updates
from croupier.demo.telegram.wire import Json

# It is given the call, to carry out or not. The caller gets no answer either way.
Trap = Callable[[Callable[[], Awaitable[object]]], Awaitable[None]]
Tamper = Callable[[list[Json]], list[Json]]
GATHER_SECONDS = 0.3
VERIFY_BUTTON = quote('"Verify"')


class StrayingUpdates(Updates):
    """While there are `tampers`, each batch goes through them on its way to the bot."""

    def __init__(self, telegram: LocalTelegram) -> None:
        super().__init__(telegram.store)
        self.tampers: list[Tamper] = []
        self.delivered: deque[Json] = deque(maxlen=40)

    async def poll(self, offset: int, limit: int, seconds: float) -> list[Json]:
        if self.tampers:
            await asyncio.sleep(GATHER_SECONDS)
        batch = original = await super().poll(offset, limit, seconds)
        for tamper in self.tampers:
            batch = tamper(batch)
        self.delivered.extend(original)
        return batch


class Telegram(LocalTelegram):
    updates: StrayingUpdates

    def __init__(self) -> None:
        super().__init__(rate_limits=False)
        self.privacy_mode = False
        self.updates = StrayingUpdates(self)
        self.message_traps: list[Trap] = []
        self.result_traps: list[Trap] = []
        self._gone = Message(self, 0, self.bot, deleted=True)
        self._runner.app.middlewares.append(self._spring_trap)

    @web.middleware
    async def _spring_trap(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not (traps := await self._traps_for(request)):
            return await handler(request)
        await traps.pop(0)(lambda: handler(request))
        if request.transport:
            request.transport.abort()
        return web.Response()

    async def _traps_for(self, request: web.Request) -> list[Trap]:
        if not request.match_info["method"].startswith("send"):
            return []
        is_upload = request.content_type == "multipart/form-data"  # It can be read only once.
        is_result = not is_upload and VERIFY_BUTTON in await request.text()
        return self.result_traps if is_result else self.message_traps

    def forget(self, chat: Chat, before: int) -> None:
        """Frees the messages older than this serial number, as if they had been deleted."""
        old = [message for message in chat.history if message.serial < before]
        del chat.history[: len(old)]
        for message in old:
            del self.messages[message.serial]
            if message.id:
                chat.by_id[message.id] = self._gone  # The next ID is the number of these.
            if message.media == "document":
                self.files.pop(message.file_id, None)
