"""Refuses a player who writes or presses too fast, or faster than they can be answered."""

import math
import time
from typing import Any

from aiogram.types import TelegramObject

from croupier.messaging.outbox import backlog_of
from croupier.refusal import Refusal
from croupier.telegram.context import Handler, HandlerContext

# A private chat takes a message a second. Only a quick sender's backlog is worth a query.
UNCHECKED, MOST_WAITING = 10, 20


async def limit_rate(handler: Handler, event: TelegramObject, data: dict[str, Any]) -> Any:
    """Every press too many is answered. Of commands the first is, and says what will follow."""
    ctx: HandlerContext = data["ctx"]
    limit, now = ctx.services.settings.flood_limit, time.monotonic()
    window = ctx.services.flood.count((ctx.player.id, ctx.is_press), now)
    is_behind = (
        limit
        and window.updates > UNCHECKED
        and await backlog_of(ctx.database, ctx.player.id) > MOST_WAITING
    )
    if not limit or (window.updates <= limit and not is_behind):
        return await handler(event, data)
    seconds = math.ceil(window.ends_at - now)
    if ctx.is_press:
        raise Refusal("pressing_too_fast", seconds=seconds)
    if not window.is_told:
        window.is_told = True
        raise Refusal("writing_too_fast", seconds=seconds)
    return None
