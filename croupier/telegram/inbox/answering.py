"""Runs the handler of a command or a press, and answers whatever that raises."""

import math
from collections.abc import Awaitable, Callable

from aiogram.types import Message

from croupier.ledger.assets import asset_by_id
from croupier.ledger.postings import InsufficientFunds
from croupier.messaging.outbox import Fallback, Route
from croupier.players.people import group_by_id
from croupier.players.policies.terms import TermsNeeded, accept_terms
from croupier.refusal import BadInput, PrivateRefusal, Refusal
from croupier.telegram.context import HandlerContext, Request, Toast, pass_over
from croupier.telegram.routers import questions
from croupier.telegram.routers.account.terms import ask_for_terms
from croupier.telegram.routers.arguments import INVISIBLE
from croupier.telegram.routers.features import BUTTONS, COMMANDS, LINKS, LISTENERS
from croupier.telegram.routers.questions import Ask

LONGEST_COMMAND = 400


async def answered(
    ctx: HandlerContext, handling: Callable[[], Awaitable[Toast | None]], pressed: str = ""
) -> Toast:
    """A refusal finishes the update too, so that it cannot succeed on a later delivery."""
    try:
        try:
            toast = await handling() if _keeps_pace(ctx) else None
        except TermsNeeded:
            toast = ask_for_terms(ctx, pressed)
    except Ask as ask:
        async with ctx.transaction() as tx:
            await questions.store(tx, ask, ctx.player.id)
        toast = None
    except InsufficientFunds as short:
        toast = await _refuse(ctx, await _shortfall(ctx, short))
    except Refusal as refusal:
        toast = await _refuse(ctx, refusal)
    if not ctx.is_done:
        await pass_over(ctx.database, ctx.incoming)
    elif ctx.question_id and ctx.pressed_message:
        in_group = ctx.group if ctx.incoming.chat_id < 0 else None
        await questions.retract(ctx, in_group.id if in_group else None)
    return toast or Toast()


def _keeps_pace(ctx: HandlerContext) -> bool:
    """Every press too many is answered. Of commands the first is, and says what will follow."""
    limit, now = ctx.services.settings.flood_limit, ctx.incoming.arrived_at.timestamp()
    window = ctx.services.flood.count((ctx.player.id, ctx.is_press), now)
    if not limit or window.updates <= limit:
        return True
    seconds = math.ceil(window.ends_at - now)
    if ctx.is_press:
        raise Refusal("pressing_too_fast", seconds=seconds)
    if window.updates == limit + 1:
        raise Refusal("writing_too_fast", seconds=seconds)
    return False


async def _refuse(ctx: HandlerContext, refusal: Refusal) -> Toast | None:
    ctx.question_id = None  # The question stays open.
    if ctx.is_press:
        text = ctx.tr.plain(f"refusal.{refusal.reason}", **refusal.facts)
        return Toast(text, alert=True)
    example = ctx.request.command if ctx.request and isinstance(refusal, BadInput) else None
    outgoing = ctx.personal("refusal", reason=refusal.reason, facts=refusal.facts, example=example)
    if isinstance(refusal, PrivateRefusal):
        unsaid = {"fallback": Fallback.LINK, "link_command": "limits"}
        outgoing.route = outgoing.route.model_copy(update=unsaid)
    await ctx.reply(outgoing)
    return None


async def _shortfall(ctx: HandlerContext, short: InsufficientFunds) -> Refusal:
    """Names the price and not the balance, since the answer may be said in the group."""
    asset = await asset_by_id(ctx.database, short.account.asset_id)
    reason = "short_of_chips" if asset.is_play_money else "short_of_funds"
    return Refusal(reason, amount=asset.show(short.needed))


async def press_button(ctx: HandlerContext, data: str) -> Toast | None:
    name, _, argument = data.translate(INVISIBLE).partition(":")
    if name != questions.BUTTON:
        if name not in BUTTONS:
            raise Refusal("button_unknown")
        return await BUTTONS[name](ctx, argument)
    request = await questions.chosen(ctx.database, ctx, argument)
    if request is None:
        return await questions.dismiss(ctx)
    if request.accepts_terms:
        # Apart from what follows, so that it stands even if that is refused.
        ctx.player = await accept_terms(ctx.database, ctx.player.id, request.accepts_terms)
    if request.pressed:
        return await press_button(ctx, request.pressed)
    # A question about a group's business may have been asked in private.
    if request.group_id and ctx.group is None:
        ctx.group = await group_by_id(ctx.database, request.group_id)
        ctx.route = Route(topic=request.topic)
    return await run_command(ctx, request)


async def run_command(ctx: HandlerContext, request: Request) -> Toast | None:
    ctx.request = request
    if request.command == "start" and request.words and ctx.group is None:
        name, _, argument = request.words[0].partition("_")
        if name in LINKS:
            return await LINKS[name](ctx, argument)
        if name in COMMANDS and COMMANDS[name].linkable:
            ctx.request = request = Request(command=name)
    if request.command not in COMMANDS:
        raise Refusal("command_unknown")
    if len(" ".join(request.words)) > LONGEST_COMMAND:
        raise BadInput("command_too_long", limit=LONGEST_COMMAND)
    return await COMMANDS[request.command].handler(ctx, request)


async def listen(ctx: HandlerContext, message: Message) -> None:
    for listener in LISTENERS:
        if await listener(ctx, message):
            return
    if ctx.group is None:
        raise Refusal("command_unknown")
