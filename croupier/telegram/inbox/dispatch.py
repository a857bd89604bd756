"""Feeds a stored update to aiogram's dispatcher."""

import logging
from contextlib import suppress

import structlog
from aiogram import Dispatcher, Router
from aiogram.dispatcher.event.bases import UNHANDLED
from aiogram.methods import AnswerCallbackQuery
from aiogram.types import Update
from pydantic import ValidationError

from croupier.messaging.inbox import StoredUpdate
from croupier.messaging.outbox import OutboxMessage, send
from croupier.messaging.translator import translator_for
from croupier.telegram.context import Services, finishing, pass_over
from croupier.telegram.inbox.crowds import QueuePosition
from croupier.telegram.middleware.answers import answer
from croupier.telegram.middleware.commands import check_command
from croupier.telegram.middleware.flood import limit_rate
from croupier.telegram.middleware.senders import message_context, press_context
from croupier.telegram.routers import root
from croupier.telegram.routers.admin import rights

log = structlog.get_logger()
# It would log a line for every update.
logging.getLogger("aiogram.event").setLevel(logging.WARNING)

# Above the root, so that a question's stored command enters the root without a second look-up.
players = Router(name="players")
for observer, context in (
    (players.message, message_context),
    (players.callback_query, press_context),
):
    for middleware in (context, answer, limit_rate):
        observer.outer_middleware(middleware)
players.message.middleware(check_command)
players.include_router(root.router)

dispatcher = Dispatcher(disable_fsm=True, root=root.router)
dispatcher.include_routers(rights.router, players)


async def handle(
    services: Services, incoming: StoredUpdate, place: QueuePosition
) -> AnswerCallbackQuery | None:
    """Leaves the update done, and returns the toast if it was a press."""
    result = UNHANDLED
    if update := _parsed(services, incoming):
        result = await dispatcher.feed_update(
            services.bot, update, services=services, incoming=incoming, place=place
        )
    if result is UNHANDLED:
        await pass_over(services.database, incoming)
    return result if isinstance(result, AnswerCallbackQuery) else None


def _parsed(services: Services, incoming: StoredUpdate) -> Update | None:
    body = incoming.body or {}
    if body.keys() != {"update_id"}:
        with suppress(ValidationError):
            return Update.model_validate(body, context={"bot": services.bot})
    log.info("an update cannot be read", update=incoming.key)
    return None


async def give_up(services: Services, incoming: StoredUpdate) -> AnswerCallbackQuery | None:
    """Tells the sender of an update that keeps failing that nothing came of it."""
    body = incoming.body or {}
    press, message = body.get("callback_query"), body.get("message", {})
    sender = (press or message).get("from")
    is_for_us = incoming.chat_id > 0 or message.get("text", "").startswith("/")
    async with finishing(services.database, incoming) as tx:
        if sender and is_for_us and not press:
            await send(tx, OutboxMessage(kind="refusal.failed", user_id=sender["id"]))
    if not press:
        return None
    text = translator_for(sender.get("language_code")).plain("refusal.failed")
    return AnswerCallbackQuery(callback_query_id=press["id"], text=text, show_alert=True)
