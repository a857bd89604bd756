"""Turns an update into a visit, runs its handler, and answers whatever that raises."""

import math
import re
from collections.abc import Awaitable, Callable
from functools import partial

from aiogram.methods import AnswerCallbackQuery
from aiogram.types import CallbackQuery, Chat, ChatMemberUpdated, Message, Update, User

from croupier.chat import questions
from croupier.chat.admin.rights import letters_about
from croupier.chat.catalogue import words_in
from croupier.chat.commands.terms import ask_for_terms
from croupier.chat.features import BUTTONS, COMMANDS, LINKS, LISTENERS
from croupier.chat.groups import follow_upgrade, meet_group, note_bot_rank
from croupier.chat.models import Arrival
from croupier.chat.pages import deep_link
from croupier.chat.questions import Ask, Option
from croupier.chat.typed import INVISIBLE, words_of
from croupier.chat.visit import FINISH, Request, Services, Toast, Visit, finishing
from croupier.ledger.assets import asset_by_id
from croupier.ledger.models import Group, Player
from croupier.ledger.people import group_by_id, player_and_group
from croupier.ledger.postings import InsufficientFunds
from croupier.outbox import Fallback, Letter, Route, send
from croupier.refusal import BadInput, PrivateRefusal, Refusal
from croupier.wallet.gate.terms import TermsNeeded, accept_terms
from croupier.wallet.players import meet

COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)
LONGEST_COMMAND = 400
LONGEST_TOAST = 200


async def handle(services: Services, arrival: Arrival) -> AnswerCallbackQuery | None:
    """Leaves the update done, and returns the toast if it was a press."""
    update = Update.model_validate(arrival.body)
    if press := update.callback_query:
        visit = await _visit_for_press(services, arrival, press)
        data = press.data or ""
        toast = await _answered(visit, partial(_press, visit, data), data)
        return AnswerCallbackQuery(
            callback_query_id=press.id,
            text=toast.text[:LONGEST_TOAST] or None,
            show_alert=toast.alert or None,
            url=toast.link and deep_link(services.bot_username, toast.link),
        )
    if update.message:
        await _message(services, arrival, update.message)
    elif update.my_chat_member:
        await _membership(services, arrival, update.my_chat_member)
    else:
        await _ignore(services, arrival)
    return None


async def give_up(services: Services, arrival: Arrival) -> AnswerCallbackQuery | None:
    """Tells the sender of an update that keeps failing that nothing came of it."""
    body = arrival.body or {}
    press = body.get("callback_query")
    sender = (press or body.get("message", {})).get("from")
    async with finishing(services.database, arrival) as tx:
        if sender and not press:
            await send(tx, Letter(kind="refusal.failed", user_id=sender["id"]))
    if not press:
        return None
    text = words_in(sender.get("language_code")).plain("refusal.failed")
    return AnswerCallbackQuery(callback_query_id=press["id"], text=text, show_alert=True)


async def _answered(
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
        await _ignore(visit.services, visit.arrival)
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


async def _press(visit: Visit, data: str) -> Toast | None:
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
        return await _press(visit, request.pressed)
    # A question about a group's business may have been asked in private.
    if request.group_id and visit.group is None:
        visit.group = await group_by_id(visit.database, request.group_id)
        visit.route = Route(topic=request.topic)
    return await _run(visit, request)


async def _run(visit: Visit, request: Request) -> Toast | None:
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


async def _message(services: Services, arrival: Arrival, message: Message) -> None:
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        old_id = message.migrate_from_chat_id or message.chat.id
        async with finishing(services.database, arrival) as tx:
            await follow_upgrade(tx, old_id, message.migrate_to_chat_id or message.chat.id)
        return
    group = await _group(services, message.chat)
    request = await _request(services, message, group)
    sender = _person(message)
    if sender is None and request and group and not message.is_automatic_forward:
        await _ask_who(services, arrival, message, request)
    elif sender and (request or message.dice or (group is None and message.text)):
        route = _route(message, group)
        visit = Visit(services, arrival, await _meet(services, sender), group, route)
        handling = partial(_run, visit, request) if request else partial(_listen, visit, message)
        await _answered(visit, handling)
    else:
        await _ignore(services, arrival)


async def _listen(visit: Visit, message: Message) -> None:
    for listener in LISTENERS:
        if await listener(visit, message):
            return
    if visit.group is None:
        raise Refusal("command_unknown")


async def _request(services: Services, message: Message, group: Group | None) -> Request | None:
    """None unless the message is a command for this bot. A forwarded one is only a quotation."""
    text = message.text or ""
    # A second person's name stays among the words, so that the command refuses it.
    linked = [entity for entity in message.entities or () if entity.user][:1]
    for entity in linked:
        text = text.replace(entity.extract_from(message.text or ""), " ", 1)
    typed = COMMAND.fullmatch(text.translate(INVISIBLE).strip())
    if not typed or message.forward_origin:
        return None
    name, addressee = typed[1].lower(), (typed[2] or "").lower()
    if addressee not in ("", services.bot_username.lower()):
        return None
    if group and not addressee and name not in COMMANDS:
        return None
    request = Request(
        command=name,
        words=words_of(typed[3] or ""),
        topic=_topic(message),
        group_id=group.id if group else None,
    )
    replied = message.reply_to_message
    # In a topic, a message that replies to nothing looks like a reply to the topic's creation.
    if replied and (replied.forum_topic_created or replied.message_id == request.topic):
        replied = None
    request.replied_message = replied.message_id if replied else None
    if replied and replied.from_user and replied.from_user.id == services.bot.id:
        request.replied_game = _first_code(replied)
    if linked or replied:
        person = linked[0].user if linked else replied and _person(replied)
        if person and not person.is_bot:
            request.person = (await _meet(services, person)).id
        request.person_is_nobody = request.person is None
    return request


def _first_code(message: Message) -> str | None:
    """Read from the message, since a reply can come before the outbox has recorded its sending."""
    text, entities = message.text or message.caption, message.entities or message.caption_entities
    return next((e.extract_from(text or "") for e in entities or () if e.type == "code"), None)


async def _ask_who(
    services: Services, arrival: Arrival, message: Message, request: Request
) -> None:
    """All anonymous senders share one user ID. A press, though, always names its presser."""
    group = await group_by_id(services.database, request.group_id or 0)
    typed = " ".join([f"/{request.command}", *request.words])[:LONGEST_COMMAND]
    route = Route(topic=request.topic, reply_to=message.message_id or None)
    letter = Letter(kind="ask.who", facts={"typed": typed}, group_id=group.id, route=route)
    label = words_in(group.language).plain("button.run_as_me", typed=typed[:40])
    async with finishing(services.database, arrival) as tx:
        await questions.store(tx, Ask(letter, [Option(label=label, request=request)]), None)


async def _membership(services: Services, arrival: Arrival, change: ChatMemberUpdated) -> None:
    group = await _group(services, change.chat)
    async with finishing(services.database, arrival) as tx:
        if group is None:
            return
        await note_bot_rank(tx, group.id, change.new_chat_member.status == "administrator")
        await send(tx, *letters_about(change, group))


async def _visit_for_press(services: Services, arrival: Arrival, press: CallbackQuery) -> Visit:
    message = press.message
    player, group = await player_and_group(services.database, press.from_user.id, arrival.chat_id)
    group = await _group(services, message.chat, group) if message else None
    topic = _topic(message) if isinstance(message, Message) else None
    return Visit(
        services,
        arrival,
        await _meet(services, press.from_user, player),
        group,
        Route(topic=topic, whisper=group is not None, press_id=press.id),
        is_press=True,
        pressed_message=message.message_id if message else None,
    )


def _route(message: Message, group: Group | None) -> Route:
    if group is None:
        return Route()
    return Route(
        topic=_topic(message),
        reply_to=message.message_id or None,
        whisper=group.bot_is_admin or message.ephemeral_message_id is not None,
        ephemeral_reply_to=message.ephemeral_message_id,
    )


def _topic(message: Message) -> int | None:
    return message.message_thread_id if message.is_topic_message else None


def _person(message: Message) -> User | None:
    """Who wrote it, unless that was a bot, a channel or an anonymous admin."""
    sender = message.from_user
    return None if message.sender_chat or sender is None or sender.is_bot else sender


async def _group(services: Services, chat: Chat, known: Group | None = None) -> Group | None:
    if chat.type not in ("group", "supergroup"):
        return None
    return await meet_group(services.database, chat.id, chat.title or "", known)


async def _meet(services: Services, user: User, known: Player | None = None) -> Player:
    chips = services.settings.daily_chips
    return await meet(
        services.database, chips, user.id, user.full_name, user.username, user.language_code, known
    )


async def _ignore(services: Services, arrival: Arrival) -> None:
    await services.database.execute(FINISH, arrival.key)
