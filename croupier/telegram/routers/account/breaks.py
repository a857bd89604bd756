"""/break: a cool-off or self-exclusion, confirmed first."""

import re
from datetime import timedelta
from decimal import Decimal

from aiogram import Router
from aiogram.filters import Command
from aiogram.types import Message
from markupsafe import Markup

from croupier.ledger.models import Player
from croupier.messaging.outbox import send
from croupier.messaging.translator import Translator, live_time
from croupier.players.people import player_by_id
from croupier.players.policies.breaks import FOR_GOOD, break_left, is_for_good, take_break
from croupier.refusal import PrivateRefusal
from croupier.telegram.context import HandlerContext, Request
from croupier.telegram.filters import Menu
from croupier.telegram.routers.arguments import read_duration
from croupier.telegram.routers.questions import Ask, Option, confirmation
from croupier.telegram.views.rendering import RenderContext, RenderedMessage

NAME = "break"
SHORTEST, LONGEST = timedelta(hours=1), timedelta(days=3650)
OFFERED_DAYS = (1, 7, 30, 180, 365)
FOREVER = ("forever", "for good", "for ever", "permanent", "permanently")
LONG_UNIT = re.compile(
    r"(?<![\d.,])(\d{1,4}(?:[.,]\d{1,2})?) ?(w(?:eeks?)?|mo(?:nths?)?|y(?:ears?)?)\b"
)
DAYS_IN = {"w": 7, "m": 30, "y": 365}

router = Router(name=__name__)


@router.message(Command(NAME), flags={"menu": Menu(ephemeral=True, linkable=True)})
async def break_command(_: Message, ctx: HandlerContext, request: Request) -> None:
    if not request.words:
        raise _offer(ctx, request)
    length = _read_length(ctx, " ".join(request.words).lower())
    left = break_left(ctx.player)
    if length <= left or is_for_good(left):
        raise PrivateRefusal("break_is_longer")
    if not request.confirmed:
        key = "break.ask_for_good" if is_for_good(length) else "break.ask"
        outgoing = ctx.secret(key, time=ctx.tr.duration(length.total_seconds()))
        raise Ask(outgoing, confirmation(ctx, request))
    async with ctx.transaction() as tx:
        await take_break(tx, ctx.player.id, length)
        await send(tx, ctx.secret(NAME))


def _read_length(ctx: HandlerContext, typed: str) -> timedelta:
    if typed in FOREVER:
        return FOR_GOOD
    limits = (SHORTEST.total_seconds(), LONGEST.total_seconds())
    return timedelta(seconds=read_duration(ctx, [LONG_UNIT.sub(_in_days, typed)], *limits))


def _in_days(part: re.Match[str]) -> str:
    return f"{Decimal(part[1].replace(',', '.')) * DAYS_IN[part[2][0]]}d"


def _offer(ctx: HandlerContext, request: Request) -> Ask:
    tr = ctx.tr
    lengths = {tr.duration(days * 86400): f"{days}d" for days in OFFERED_DAYS}
    options = [
        Option(label=label, request=request.model_copy(update={"words": [typed]}))
        for label, typed in (lengths | {tr.plain("break.for_good"): FOREVER[0]}).items()
    ]
    return Ask(ctx.secret("break.choose"), [*options, Option(label=tr.plain("button.cancel"))])


def break_line(tr: Translator, player: Player) -> Markup | None:
    """None unless the player is on a break."""
    left = break_left(player)
    if not (left and player.break_until):
        return None
    key = "break.excluded" if is_for_good(left) else "break.until"
    return tr(key, when=live_time(player.break_until.timestamp(), "dt"))


async def render_break(ctx: RenderContext) -> RenderedMessage | None:
    player = await player_by_id(ctx.sql, ctx.user_id)
    line = break_line(ctx.tr, player) if player else None
    return RenderedMessage(line) if line else None
