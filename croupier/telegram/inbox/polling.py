"""Long polling that confirms an update to Telegram only once it is stored."""

from collections.abc import Callable
from typing import Any

from aiogram.methods import DeleteWebhook, TelegramMethod

from croupier.telegram.client import call_with_retries
from croupier.telegram.context import Services
from croupier.telegram.inbox.queue import Inbox

POLL_SECONDS = 25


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
    on_ready()
    offset = None
    while True:
        method = GetRawUpdates(offset=offset, timeout=POLL_SECONDS, allowed_updates=kinds)
        updates = await call_with_retries(services.bot, method, 2 * POLL_SECONDS)
        await inbox.receive(updates)
        # After a quiet week Telegram's IDs start anywhere, so no old offset is kept.
        offset = updates[-1]["update_id"] + 1 if updates else None
