"""Long polling that confirms an update to Telegram only once it is stored."""

import time
from collections.abc import Callable
from typing import Any

from aiogram.methods import DeleteWebhook, TelegramMethod

from croupier.play.uptime import Hearing
from croupier.telegram.client import call_with_retries
from croupier.telegram.context import Services
from croupier.telegram.inbox.queue import Inbox

# A deadline waits for a poll that ends after it, so polls are short.
POLL_SECONDS, ANSWER_SECONDS = 1, 15
MOST_IN_A_POLL = 100


class GetRawUpdates(TelegramMethod[list[dict[str, Any]]]):
    """Leaves updates unparsed, so that one which aiogram cannot read blocks no others."""

    __returning__ = list[dict[str, Any]]
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str]


async def poll(
    services: Services, inbox: Inbox, kinds: list[str], on_ready: Callable[[], object]
) -> None:
    await call_with_retries(services.bot, DeleteWebhook())
    hearing, offset, is_ready = Hearing(services.database), None, False
    while True:
        method = GetRawUpdates(
            offset=offset, timeout=POLL_SECONDS * is_ready, allowed_updates=kinds
        )
        updates = await call_with_retries(services.bot, method, ANSWER_SECONDS)
        answered_at = time.time()
        await inbox.receive(updates)
        if len(updates) < MOST_IN_A_POLL:
            await hearing.note(answered_at)
        if not is_ready:
            is_ready = True
            on_ready()
        # After a quiet week Telegram's IDs start anywhere, so no old offset is kept.
        offset = updates[-1]["update_id"] + 1 if updates else None
