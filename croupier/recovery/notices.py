"""Tells people that a restore may have undone their tips and games.

What was lost is by definition not in the books, so it tells all who are likely to be concerned.
"""

from datetime import UTC, timedelta

from croupier.db.database import Tx
from croupier.games.moves import MessageRole
from croupier.messaging.outbox import OutboxMessage, send

LATELY = timedelta(days=7)

LAST_POSTING = "SELECT created_at FROM postings ORDER BY id DESC LIMIT 1"
PLAYERS = """
SELECT id FROM players WHERE topped_up_on >= $1
UNION SELECT user_id FROM deposit_addresses WHERE user_id IS NOT NULL
UNION SELECT user_id FROM accounts JOIN assets ON assets.id = asset_id
WHERE user_id > 0 AND balance > 0 AND chain IS NOT NULL
"""
GROUPS = """
SELECT group_id FROM games WHERE created_at >= $1
UNION SELECT group_id FROM outbox WHERE group_id IS NOT NULL AND kind NOT LIKE 'alert.%'
"""


async def tell_of_restore(tx: Tx) -> None:
    """A group's notice reaches those whom the backup has never heard of."""
    if (last := await tx.value(LAST_POSTING)) is None:
        return
    facts = {"since": f"{last.astimezone(UTC):%Y-%m-%d %H:%M} UTC"}
    for (group_id,) in await tx.rows(GROUPS, last - LATELY):
        notice = OutboxMessage(kind="restore.group", facts=facts, role=MessageRole.NOTICE)
        await send(tx, notice.model_copy(update={"group_id": group_id}))
    for (user_id,) in await tx.rows(PLAYERS, (last - LATELY).date()):
        await send(tx, OutboxMessage(kind="restore.player", facts=facts, user_id=user_id))
