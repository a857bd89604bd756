"""Refuses a player who writes or presses too fast."""

import math
from typing import Any

from aiogram.types import TelegramObject

from croupier.refusal import Refusal
from croupier.telegram.context import Handler, HandlerContext


async def limit_rate(handler: Handler, event: TelegramObject, data: dict[str, Any]) -> Any:
    """Every press too many is answered. Of commands the first is, and says what will follow."""
    ctx: HandlerContext = data["ctx"]
    limit, now = ctx.services.settings.flood_limit, ctx.incoming.arrived_at.timestamp()
    window = ctx.services.flood.count((ctx.player.id, ctx.is_press), now)
    if not limit or window.updates <= limit:
        return await handler(event, data)
    seconds = math.ceil(window.ends_at - now)
    if ctx.is_press:
        raise Refusal("pressing_too_fast", seconds=seconds)
    if window.updates == limit + 1:
        raise Refusal("writing_too_fast", seconds=seconds)
    return None
