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
from croupier.telegram.context import Request, Toast, Visit, pass_over
from croupier.telegram.routers import questions
from croupier.telegram.routers.account.terms import ask_for_terms
from croupier.telegram.routers.arguments import INVISIBLE
from croupier.telegram.routers.features import BUTTONS, COMMANDS, LINKS, LISTENERS
from croupier.telegram.routers.questions import Ask

LONGEST_COMMAND = 400


async def answered(
    visit: Visit, handling: Callable[[], Awaitable[Toast | None]], pressed: str = ""
) -> Toast:
    """A refusal finishes the update too, so that it cannot succeed on a later delivery."""
    try:
        try:
            toast = await handling() if _keeps_pace(visit) else None
        except TermsNeeded:
            toast = ask_for_terms(visit, pressed)
    except Ask as ask:
        async with visit.transaction() as tx:
            await questions.store(tx, ask, visit.player.id)
        toast = None
    except InsufficientFunds as short:
        toast = await _refuse(visit, await _shortfall(visit, short))
    except Refusal as refusal:
        toast = await _refuse(visit, refusal)
    if not visit.is_done:
        await pass_over(visit.database, visit.arrival)
    elif visit.question_id and visit.pressed_message:
        in_group = visit.group if visit.arrival.chat_id < 0 else None
        await questions.retract(visit, in_group.id if in_group else None)
    return toast or Toast()


def _keeps_pace(visit: Visit) -> bool:
    """Every press too many is answered. Of commands the first is, and says what will follow."""
    limit, now = visit.services.settings.flood_limit, visit.arrival.arrived_at.timestamp()
    spell = visit.services.flood.count((visit.player.id, visit.is_press), now)
    if not limit or spell.updates <= limit:
        return True
    seconds = math.ceil(spell.ends_at - now)
    if visit.is_press:
        raise Refusal("pressing_too_fast", seconds=seconds)
    if spell.updates == limit + 1:
        raise Refusal("writing_too_fast", seconds=seconds)
    return False


async def _refuse(visit: Visit, refusal: Refusal) -> Toast | None:
    visit.question_id = None  # The question stays open.
    if visit.is_press:
        text = visit.words.plain(f"refusal.{refusal.reason}", **refusal.facts)
        return Toast(text, alert=True)
    example = visit.request.command if visit.request and isinstance(refusal, BadInput) else None
    letter = visit.personal("refusal", reason=refusal.reason, facts=refusal.facts, example=example)
    if isinstance(refusal, PrivateRefusal):
        unsaid = {"fallback": Fallback.LINK, "link_command": "limits"}
        letter.route = letter.route.model_copy(update=unsaid)
    await visit.reply(letter)
    return None


async def _shortfall(visit: Visit, short: InsufficientFunds) -> Refusal:
    """Names the price and not the balance, since the answer may be said in the group."""
    asset = await asset_by_id(visit.database, short.account.asset_id)
    reason = "short_of_chips" if asset.is_play_money else "short_of_funds"
    return Refusal(reason, amount=asset.show(short.needed))


async def press_button(visit: Visit, data: str) -> Toast | None:
    name, _, argument = data.translate(INVISIBLE).partition(":")
    if name != questions.BUTTON:
        if name not in BUTTONS:
            raise Refusal("button_unknown")
        return await BUTTONS[name](visit, argument)
    request = await questions.chosen(visit.database, visit, argument)
    if request is None:
        return await questions.dismiss(visit)
    if request.accepts_terms:
        # Apart from what follows, so that it stands even if that is refused.
        visit.player = await accept_terms(visit.database, visit.player.id, request.accepts_terms)
    if request.pressed:
        return await press_button(visit, request.pressed)
    # A question about a group's business may have been asked in private.
    if request.group_id and visit.group is None:
        visit.group = await group_by_id(visit.database, request.group_id)
        visit.route = Route(topic=request.topic)
    return await run_command(visit, request)


async def run_command(visit: Visit, request: Request) -> Toast | None:
    visit.request = request
    if request.command == "start" and request.words and visit.group is None:
        name, _, argument = request.words[0].partition("_")
        if name in LINKS:
            return await LINKS[name](visit, argument)
        if name in COMMANDS and COMMANDS[name].linkable:
            visit.request = request = Request(command=name)
    if request.command not in COMMANDS:
        raise Refusal("command_unknown")
    if len(" ".join(request.words)) > LONGEST_COMMAND:
        raise BadInput("command_too_long", limit=LONGEST_COMMAND)
    return await COMMANDS[request.command].handler(visit, request)


async def listen(visit: Visit, message: Message) -> None:
    for listener in LISTENERS:
        if await listener(visit, message):
            return
    if visit.group is None:
        raise Refusal("command_unknown")
