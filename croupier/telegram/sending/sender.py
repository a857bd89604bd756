"""Sends one letter, and knows what each of Telegram's refusals means for it."""

import re
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

import structlog
from aiogram.exceptions import (
    TelegramBadRequest,
    TelegramEntityTooLarge,
    TelegramForbiddenError,
    TelegramMigrateToChat,
    TelegramServerError,
)
from aiogram.methods import DeleteMessages, EditMessageReplyMarkup, EditMessageText
from aiogram.types import EphemeralMessageParameters, Message, ReplyParameters

from croupier.db.database import Tx
from croupier.games.moves import Announcement, Move, Role
from croupier.messaging.outbox import Fallback, Letter, Route, StoredLetter, send
from croupier.messaging.translator import words_in
from croupier.play.tables.store import lock_table
from croupier.telegram.context import Services
from croupier.telegram.groups import follow_upgrade
from croupier.telegram.sending.methods import Pictures, send_call, text_fields
from croupier.telegram.sending.records import (
    Circumstances,
    Sent,
    circumstances_of,
    finish,
    finish_lazily,
)
from croupier.telegram.sending.renderers import word
from croupier.telegram.views.rendering import Draft, Page

log = structlog.get_logger()

# Sending again would get the same answer.
REFUSED = (TelegramBadRequest, TelegramForbiddenError)
# An answer in a group that has waited this long would only puzzle.
GROUP_REPLY_LIFE = timedelta(minutes=2)
REFUSED_LINK = re.compile("url|markup", re.IGNORECASE)
DELETIONS_IN_A_CALL = 100
QUESTION = "SELECT message_id FROM outbox WHERE key = $1 AND chat_id = $2 AND message_id > 0"
KEPT = (Role.WITNESS, Role.RESULT, Role.REPLY)


class Sender:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._database = services.database
        self._bot = services.bot
        self._pictures = Pictures(services.settings.pictures_dir)
        # By letter. Sent again after an outage of Postgres, an announcement would be a second draw.
        self._unrecorded: dict[int, Sent | None] = {}

    async def deliver(self, letters: list[StoredLetter]) -> bool:
        """Sends the first letter and leaves all done, or raises. Says whether it made a call."""
        letter = letters[0]
        now = await circumstances_of(self._database, letter)
        sent, sequels = None, []
        try:
            sent = self._unrecorded.get(letter.id) or await self._send(letter, now)
            if letter.role is Role.WITNESS:
                self._unrecorded[letter.id] = sent
            called = sent is not None
        except TelegramMigrateToChat as upgrade:
            async with self._database.transaction() as tx:
                await follow_upgrade(tx, now.group_chat or 0, upgrade.migrate_to_chat_id)
            raise
        except (*REFUSED, TelegramServerError) as error:
            if isinstance(error, TelegramServerError) and "immediately deleted" not in str(error):
                raise
            log.info("Telegram refused a letter", kind=letter.kind, error=error.message)
            called, sequels = True, _instead_of(letter, now)
        old_card = letter.role is Role.CARD and letter.facts.get("new") and now.live_message("card")
        if sent and old_card:
            sequels = [_removal(letter.group_id, old_card)]
        dated = sent.date if sent and letter.role is Role.WITNESS else None
        if sequels or dated:
            async with self._database.transaction() as tx:
                if dated:
                    await self._record_announcement(tx, letter, dated)
                await finish(tx, [(letters, sent)])
                await send(tx, *sequels)
        else:
            await self._database.together(finish_lazily, (letters, sent))
        self._unrecorded.pop(letter.id, None)
        return called

    async def _record_announcement(self, tx: Tx, letter: Letter, date: datetime) -> None:
        """Of several private copies the first counts, and the rules refuse the others."""
        witness = "private" if letter.user_id else "group"
        announcement = Announcement(at=int(date.timestamp()), witness=witness)
        table = await lock_table(tx, letter.game_id or "")
        move = Move(kind="announce", at=time.time(), announcement=announcement)
        await self._services.dealer.play_all(tx, [(table, move)])

    async def drop(self, letters: list[StoredLetter]) -> None:
        await finish_lazily(self._database, [(letters, None)])

    async def _send(self, letter: StoredLetter, now: Circumstances) -> Sent | None:
        group_chat, live_message = now.group_chat, now.live_message(letter.kind)
        route = letter.route
        chat_id = letter.user_id or group_chat
        is_old = datetime.now(UTC) - letter.created_at > GROUP_REPLY_LIFE
        if chat_id is None or (is_old and letter.role is Role.REPLY and not letter.user_id):
            return None
        if letter.role is Role.CLEANUP:
            return await self._clean_up(letter, chat_id, now)
        if now.quiet and (letter.role is Role.FRAME or letter.kind == "reminder"):
            return None
        services = self._services
        page = await word(
            Draft(
                letter,
                words_in(now.language),
                self._database,
                services.settings,
                services.dealer.seal,
                services.bot_username,
                now.names,
            ),
            now.table,
        )
        if page is None:
            return None
        if letter.user_id:
            if (
                route.whisper
                and group_chat
                and await self._whisper(page, route, chat_id, group_chat)
            ):
                return Sent(chat_id)
            if route.edits and await self._edit(page, chat_id, route.edits):
                return Sent(chat_id)
            return await self._post(page, chat_id=chat_id)
        is_edit = live_message is not None and not letter.facts.get("new")
        if is_edit and await self._edit(page, chat_id, live_message or 0):
            return Sent(chat_id)
        reply = route.reply_to and ReplyParameters(
            message_id=route.reply_to, allow_sending_without_reply=True
        )
        return await self._post(
            replace(page, picture=None) if now.quiet else page,
            chat_id=chat_id,
            message_thread_id=route.topic,
            reply_parameters=reply,
            disable_notification=(now.quiet and letter.role is not Role.PROMPT) or None,
        )

    async def _post(self, page: Page, **where: Any) -> Sent:
        try:
            message: Message = await self._bot(send_call(page, self._pictures, **where))
        except (TelegramBadRequest, TelegramEntityTooLarge) as error:
            if page.without_link and REFUSED_LINK.search(error.message):
                return await self._post(replace(page.without_link, picture=page.picture), **where)
            if not page.picture:
                raise
            # A group may forbid pictures, and the operator's may be one that Telegram refuses.
            self._pictures.forget(page.picture)
            return await self._post(replace(page, picture=None), **where)
        if page.picture:
            self._pictures.remember(page.picture, message)
        return Sent(where["chat_id"], message.message_id, message.date)

    async def _whisper(self, page: Page, route: Route, user_id: int, group_chat: int) -> bool:
        reply = route.ephemeral_reply_to and ReplyParameters(
            ephemeral_message_id=route.ephemeral_reply_to
        )
        try:
            await self._post(
                page,
                chat_id=group_chat,
                message_thread_id=route.topic,
                reply_parameters=reply,
                ephemeral_message_parameters=EphemeralMessageParameters(
                    receiver_user_id=user_id, callback_query_id=route.press_id
                ),
            )
        except REFUSED:
            return False
        return True

    async def _edit(self, page: Page, chat_id: int, message_id: int) -> bool:
        """False if the message is gone, and a new one must take its place."""
        try:
            await self._bot(
                EditMessageText(chat_id=chat_id, message_id=message_id, **text_fields(page))
            )
        except TelegramBadRequest as error:
            if "message to edit not found" in error.message:
                return False
            if "message is not modified" not in error.message:
                raise
        return True

    async def _clean_up(self, letter: Letter, chat_id: int, now: Circumstances) -> Sent | None:
        if letter.game_id:
            message_ids = [id for _, role, id in now.posted if role not in KEPT]
        elif "message_id" in letter.facts:
            message_ids = [letter.facts["message_id"]]
        else:
            rows = await self._database.rows(QUESTION, letter.facts["key"], chat_id)
            message_ids = [row["message_id"] for row in rows]
        if not message_ids:
            return None
        if letter.user_id:
            # In private the question stays, as the record of what was agreed.
            await self._bot(EditMessageReplyMarkup(chat_id=chat_id, message_id=message_ids[0]))
        else:
            newest = message_ids[:DELETIONS_IN_A_CALL]
            await self._bot(DeleteMessages(chat_id=chat_id, message_ids=newest))
        return Sent(chat_id)


def _instead_of(stored: StoredLetter, now: Circumstances) -> list[Letter]:
    """What to send when a letter's chat cannot be reached."""
    letter = Letter.model_validate(stored.model_dump(exclude={"key"}))
    if letter.user_id is None:
        if letter.role not in (Role.RESULT, Role.WITNESS) or now.table is None:
            return []
        game = now.table.game
        players = game.stakes if letter.role is Role.RESULT else game.roster
        return [letter.model_copy(update={"user_id": player}) for player in players]
    if letter.group_id is None or letter.route.fallback is Fallback.NOTHING:
        return []
    if letter.route.fallback is Fallback.SAME:
        return [letter.model_copy(update={"user_id": None})]
    # One link for all the letters of one command.
    key = f"link:{letter.user_id}:{stored.created_at}"
    link = {"user_id": None, "kind": "link", "facts": {"player": letter.user_id}, "key": key}
    return [letter.model_copy(update=link)]


def _removal(group_id: int | None, message_id: int) -> Letter:
    """A game has one card, so a new one takes the place of the old."""
    facts = {"message_id": message_id}
    return Letter(kind="old_card", role=Role.CLEANUP, facts=facts, group_id=group_id)
