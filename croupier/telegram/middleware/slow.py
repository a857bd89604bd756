"""Takes a handler that may wait for a chain out of its chat's queue."""

from typing import Any

from aiogram.types import TelegramObject

from croupier.telegram.context import Handler


async def out_of_line(handler: Handler, event: TelegramObject, data: dict[str, Any]) -> Any:
    async with data["ctx"].out_of_line():
        return await handler(event, data)
