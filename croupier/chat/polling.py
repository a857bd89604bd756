"""Long polling that confirms an update to Telegram only once it is stored."""

import asyncio
from collections.abc import Callable
from typing import Any

import structlog
from aiogram.methods import DeleteWebhook, SetMyCommands, TelegramMethod
from aiogram.types import BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from croupier.chat.catalogue import DEFAULT_LANGUAGE, LANGUAGES, words_in
from croupier.chat.features import COMMANDS
from croupier.chat.inbox import Inbox
from croupier.chat.telegram import insist
from croupier.chat.visit import Services
from croupier.ledger.database import OUTAGES
from croupier.play.uptime import INBOX_LOCK

log = structlog.get_logger()

# Edits are left out on purpose: a command counts as it was first sent.
UPDATE_KINDS = ["message", "callback_query", "my_chat_member"]
POLL_SECONDS = 25


class GetRawUpdates(TelegramMethod[list[dict[str, Any]]]):
    """Leaves updates unparsed, so that one which aiogram cannot read blocks no others."""

    __returning__ = list[dict[str, Any]]
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str]


async def receive_updates(services: Services, on_ready: Callable[[], object]) -> None:
    await insist(services.bot, DeleteWebhook())
    await _publish_menus(services)
    while True:
        try:
            # Telegram serves one poller a token, and order is kept in one process.
            async with services.database.session() as session, Inbox(services) as inbox:
                await session.lock(INBOX_LOCK)
                await inbox.resume()
                on_ready()
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(session.watch())
                    tasks.create_task(_poll(services, inbox))
        except* OUTAGES as errors:
            log.warning("the database is away", error=repr(errors.exceptions[0]))
            await asyncio.sleep(1)


async def _poll(services: Services, inbox: Inbox) -> None:
    offset = None
    while True:
        method = GetRawUpdates(offset=offset, timeout=POLL_SECONDS, allowed_updates=UPDATE_KINDS)
        updates = await insist(services.bot, method, 2 * POLL_SECONDS)
        await inbox.receive(updates)
        # After a quiet week Telegram's IDs start anywhere, so no old offset is kept.
        offset = updates[-1]["update_id"] + 1 if updates else None


async def _publish_menus(services: Services) -> None:
    for language in LANGUAGES:
        words = words_in(language)
        for in_group in (True, False):
            menu = [
                BotCommand(
                    command=command.name,
                    description=words.plain(f"menu.{command.name}"),
                    is_ephemeral=(in_group and command.ephemeral) or None,
                )
                for command in COMMANDS.values()
                if (command.in_groups if in_group else command.in_private)
            ]
            scope = BotCommandScopeAllGroupChats() if in_group else BotCommandScopeAllPrivateChats()
            code = None if language == DEFAULT_LANGUAGE else language
            await insist(
                services.bot, SetMyCommands(commands=menu, scope=scope, language_code=code)
            )
