"""Tells the operators what needs a person."""

import time
from collections.abc import Sequence

import structlog

from croupier.db.database import Tx
from croupier.games.moves import MessageRole
from croupier.messaging.outbox import OutboxMessage, send
from croupier.players.people import group_by_telegram_id, save_group

log = structlog.get_logger()


async def alert(tx: Tx, chats: Sequence[int], kind: str, about: str, /, **facts: object) -> None:
    """Logs it, and writes to each chat at most once an hour about the same thing."""
    tx.after_commit.append(lambda: log.error(kind, **facts))
    key = f"{kind}:{about}:{int(time.time()) // 3600}"
    for chat in chats:
        outgoing = OutboxMessage(kind=kind, facts=facts, key=f"{key}:{chat}")
        if chat > 0:
            outgoing.user_id = chat
        else:
            # By our own ID, alerts follow a group that becomes a supergroup.
            group = await group_by_telegram_id(tx, chat) or await save_group(tx, chat, "Staff")
            outgoing.group_id, outgoing.role = group.id, MessageRole.NOTICE
        await send(tx, outgoing)
