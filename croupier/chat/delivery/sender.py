"""Sends one letter, and knows what each of Telegram's refusals means for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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

from croupier.chat.catalogue import words_in
from croupier.chat.delivery.methods import Pictures, send_call, text_fields
from croupier.chat.delivery.wording import word
from croupier.chat.groups import follow_upgrade
from croupier.chat.pages import Draft, Page
from croupier.chat.visit import Services
from croupier.games.moves import Role
from croupier.outbox import Fallback, Letter, Route, StoredLetter, send
from croupier.play.tables import read_table

log = structlog.get_logger()

# Sending again would get the same answer.
REFUSED = (TelegramBadRequest, TelegramForbiddenError)
# An answer in a group that has waited this long would only puzzle.
GROUP_REPLY_LIFE = timedelta(minutes=2)
DELETIONS_IN_A_CALL = 100

# A letter can outlive its group's row, when that was merged into the group that it had become.
ADDRESS = """
SELECT (SELECT telegram_id FROM groups WHERE id = $1) AS group_chat,
    coalesce(
        (SELECT language FROM players WHERE id = $2), (SELECT language FROM groups WHERE id = $1)
    ) AS language,
    (
        SELECT max(message_id) FROM outbox JOIN groups ON groups.id = $1 AND telegram_id = chat_id
        WHERE game_id = $3 AND kind = $4 AND message_id IS NOT NULL
    ) AS live_message
"""
DONE = """
WITH witnessed AS (UPDATE games SET announced_at = $5 WHERE id = $4 AND announced_at IS NULL)
UPDATE outbox SET done_at = now(),
    chat_id = CASE WHEN id = ($1::bigint[])[1] THEN $2::bigint END,
    message_id = CASE WHEN id = ($1::bigint[])[1] THEN $3::bigint END
WHERE id = ANY($1)
"""
LEFTOVERS = """
SELECT DISTINCT message_id FROM outbox
WHERE game_id = $1 AND chat_id = $2 AND message_id IS NOT NULL
    AND role NOT IN ('witness', 'result', 'reply')
ORDER BY message_id DESC LIMIT $3
"""


@dataclass(frozen=True)
class Sent:
    """A call that Telegram counted. It has a message if one is now in the chat for good."""

    chat_id: int
    message_id: int | None = None
    date: datetime | None = None


class Sender:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._database = services.database
        self._bot = services.bot
        self._pictures = Pictures(services.settings.pictures_dir)

    async def deliver(self, letter: StoredLetter, ids: list[int]) -> bool:
        """Leaves the letters `ids` done, or raises. Says whether Telegram was called."""
        editable = letter.game_id if letter.role in (Role.CARD, Role.FRAME) else None
        [address] = await self._database.rows(
            ADDRESS, letter.group_id, letter.user_id, editable, letter.kind
        )
        try:
            sent = await self._send(letter, **address)
        except TelegramMigrateToChat as upgrade:
            async with self._database.transaction() as tx:
                await follow_upgrade(tx, address["group_chat"], upgrade.migrate_to_chat_id)
            raise
        except (*REFUSED, TelegramServerError) as error:
            if isinstance(error, TelegramServerError) and "immediately deleted" not in str(error):
                raise
            log.info("Telegram refused a letter", kind=letter.kind, error=error.message)
            async with self._database.transaction() as tx:
                await send(tx, *await self._instead_of(letter))
                await tx.execute(DONE, ids, None, None, None, None)
            return True
        if sent is None:
            await self.drop(ids)
            return False
        witnessed = letter.game_id if letter.role is Role.WITNESS else None
        done = (DONE, ids, sent.chat_id, sent.message_id, witnessed, sent.date)
        if letter.role is Role.CARD and letter.facts.get("new") and address["live_message"]:
            async with self._database.transaction() as tx:
                await tx.execute(*done)
                await send(tx, _removal(letter.group_id, address["live_message"]))
        else:
            await self._database.execute(*done)
        return True

    async def drop(self, ids: list[int]) -> None:
        await self._database.execute(DONE, ids, None, None, None, None)

    async def _send(
        self,
        letter: StoredLetter,
        group_chat: int | None,
        language: str | None,
        live_message: int | None,
    ) -> Sent | None:
        route = letter.route
        chat_id = letter.user_id or group_chat
        is_old = datetime.now(UTC) - letter.created_at > GROUP_REPLY_LIFE
        if chat_id is None or (is_old and letter.role is Role.REPLY and not letter.user_id):
            return None
        if letter.role is Role.CLEANUP:
            return await self._clean_up(letter, chat_id)
        services = self._services
        page = await word(
            Draft(
                letter,
                words_in(language),
                self._database,
                services.settings,
                services.dealer.seal,
                services.bot_username,
            )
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
            return await self._post(page, chat_id=chat_id)
        is_edit = live_message is not None and not letter.facts.get("new")
        if is_edit and await self._edit(page, chat_id, live_message or 0):
            return Sent(chat_id)
        reply = route.reply_to and ReplyParameters(
            message_id=route.reply_to, allow_sending_without_reply=True
        )
        return await self._post(
            page, chat_id=chat_id, message_thread_id=route.topic, reply_parameters=reply
        )

    async def _post(self, page: Page, **where: Any) -> Sent:
        try:
            message: Message = await self._bot(send_call(page, self._pictures, **where))
        except (TelegramBadRequest, TelegramEntityTooLarge):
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

    async def _clean_up(self, letter: Letter, chat_id: int) -> Sent | None:
        rows: Sequence[Any]
        if letter.game_id:
            rows = await self._database.rows(
                LEFTOVERS, letter.game_id, chat_id, DELETIONS_IN_A_CALL
            )
        elif "message_id" in letter.facts:
            rows = [letter.facts]
        else:
            query = "SELECT message_id FROM outbox WHERE key = $1 AND chat_id = $2"
            rows = await self._database.rows(query, letter.facts["key"], chat_id)
        message_ids = [row["message_id"] for row in rows if row["message_id"]]
        if not message_ids:
            return None
        if letter.user_id:
            # In private the question stays, as the record of what was agreed.
            await self._bot(EditMessageReplyMarkup(chat_id=chat_id, message_id=message_ids[0]))
        else:
            await self._bot(DeleteMessages(chat_id=chat_id, message_ids=message_ids))
        return Sent(chat_id)

    async def _instead_of(self, stored: StoredLetter) -> list[Letter]:
        """What to send when a letter's chat cannot be reached."""
        letter = Letter.model_validate(stored.model_dump(exclude={"key"}))
        if letter.user_id is None:
            if letter.role is not Role.RESULT or letter.game_id is None:
                return []
            players = (await read_table(self._database, letter.game_id)).game.stakes
            return [letter.model_copy(update={"user_id": player}) for player in players]
        if letter.group_id is None or letter.route.fallback is Fallback.NOTHING:
            return []
        if letter.route.fallback is Fallback.SAME:
            return [letter.model_copy(update={"user_id": None})]
        link = {"user_id": None, "kind": "link", "facts": {"player": letter.user_id}}
        return [letter.model_copy(update=link)]


def _removal(group_id: int | None, message_id: int) -> Letter:
    """A game has one card, so a new one takes the place of the old."""
    facts = {"message_id": message_id}
    return Letter(kind="old_card", role=Role.CLEANUP, facts=facts, group_id=group_id)
