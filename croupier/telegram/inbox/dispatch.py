"""Reads an update: who sent it, where, and what it asks for."""

import re
from functools import partial

from aiogram.methods import AnswerCallbackQuery
from aiogram.types import CallbackQuery, ChatMemberUpdated, Message, Update, User

from croupier.games.game import kind_of
from croupier.games.kinds import KINDS
from croupier.ledger.models import Group
from croupier.messaging.outbox import OutboxMessage, Route, send
from croupier.messaging.translator import translator_for
from croupier.players.people import group_by_id
from croupier.telegram.context import HandlerContext, Request, Services, finishing, pass_over
from croupier.telegram.groups import follow_upgrade, note_bot_rank
from croupier.telegram.inbox.answering import (
    LONGEST_COMMAND,
    answered,
    listen,
    press_button,
    run_command,
)
from croupier.telegram.inbox.crowds import QueuePosition
from croupier.telegram.inbox.lookups import group_of, player_in
from croupier.telegram.inbox.models import StoredUpdate
from croupier.telegram.routers import questions
from croupier.telegram.routers.admin.rights import messages_about
from croupier.telegram.routers.arguments import INVISIBLE, words_of
from croupier.telegram.routers.features import COMMANDS
from croupier.telegram.routers.questions import Ask, Option
from croupier.telegram.views.rendering import deep_link

COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)
LONGEST_TOAST = 200


async def handle(
    services: Services, incoming: StoredUpdate, place: QueuePosition
) -> AnswerCallbackQuery | None:
    """Leaves the update done, and returns the toast if it was a press."""
    update = Update.model_validate(incoming.body)
    if press := update.callback_query:
        ctx = await _context_for_press(services, incoming, press)
        ctx.place = place
        data = press.data or ""
        toast = await answered(ctx, partial(press_button, ctx, data), data)
        return AnswerCallbackQuery(
            callback_query_id=press.id,
            text=toast.text[:LONGEST_TOAST] or None,
            show_alert=toast.alert or None,
            url=toast.link and deep_link(services.bot_username, toast.link),
        )
    if update.message:
        await _message(services, incoming, update.message, place)
    elif update.my_chat_member:
        await _membership(services, incoming, update.my_chat_member)
    else:
        await pass_over(services.database, incoming)
    return None


async def give_up(services: Services, incoming: StoredUpdate) -> AnswerCallbackQuery | None:
    """Tells the sender of an update that keeps failing that nothing came of it."""
    body = incoming.body or {}
    press = body.get("callback_query")
    sender = (press or body.get("message", {})).get("from")
    async with finishing(services.database, incoming) as tx:
        if sender and not press:
            await send(tx, OutboxMessage(kind="refusal.failed", user_id=sender["id"]))
    if not press:
        return None
    text = translator_for(sender.get("language_code")).plain("refusal.failed")
    return AnswerCallbackQuery(callback_query_id=press["id"], text=text, show_alert=True)


async def _message(
    services: Services, incoming: StoredUpdate, message: Message, place: QueuePosition
) -> None:
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        old_id = message.migrate_from_chat_id or message.chat.id
        async with finishing(services.database, incoming) as tx:
            await follow_upgrade(tx, old_id, message.migrate_to_chat_id or message.chat.id)
        return
    group = await group_of(services, message.chat)
    request = await _request(services, message, group)
    sender = _person(message)
    if sender is None and request and group and not message.is_automatic_forward:
        await _ask_who(services, incoming, message, request)
    elif sender and (request or message.dice or (group is None and message.text)):
        player, _ = await player_in(services, sender, None)
        ctx = HandlerContext(services, incoming, player, group, _route(message, group), place=place)
        handling = partial(run_command, ctx, request) if request else partial(listen, ctx, message)
        await answered(ctx, handling)
    else:
        await pass_over(services.database, incoming)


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
        request.replied_game = _game_of(replied)
    if linked or replied:
        person = linked[0].user if linked else replied and _person(replied)
        if person and not person.is_bot:
            await player_in(services, person, None)
            request.person = person.id
        request.person_is_nobody = request.person is None
    return request


def _game_of(message: Message) -> str | None:
    """Read from the message, since a reply can come before the outbox has recorded its sending."""
    text, entities = message.text or message.caption, message.entities or message.caption_entities
    codes = (each.extract_from(text or "") for each in entities or () if each.type == "code")
    return next((code for code in codes if kind_of(code) in KINDS), None)


async def _ask_who(
    services: Services, incoming: StoredUpdate, message: Message, request: Request
) -> None:
    """All anonymous senders share one user ID. A press, though, always names its presser."""
    group = await group_by_id(services.database, request.group_id or 0)
    typed = " ".join([f"/{request.command}", *request.words])[:LONGEST_COMMAND]
    route = Route(topic=request.topic, reply_to=message.message_id or None)
    outgoing = OutboxMessage(kind="ask.who", facts={"typed": typed}, group_id=group.id, route=route)
    label = translator_for(group.language).plain("button.run_as_me", typed=typed[:40])
    async with finishing(services.database, incoming) as tx:
        await questions.store(tx, Ask(outgoing, [Option(label=label, request=request)]), None)


async def _membership(
    services: Services, incoming: StoredUpdate, change: ChatMemberUpdated
) -> None:
    group = await group_of(services, change.chat)
    async with finishing(services.database, incoming) as tx:
        if group is None:
            return
        await note_bot_rank(tx, group.id, change.new_chat_member.status == "administrator")
        await send(tx, *messages_about(change, group))


async def _context_for_press(
    services: Services, incoming: StoredUpdate, press: CallbackQuery
) -> HandlerContext:
    message = press.message
    player, group = await player_in(services, press.from_user, message.chat if message else None)
    topic = _topic(message) if isinstance(message, Message) else None
    return HandlerContext(
        services,
        incoming,
        player,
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
