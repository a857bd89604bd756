"""Keeps our groups in step with Telegram's."""

from croupier.db.database import Database, Sql, Tx
from croupier.games.moves import NEW_CARD
from croupier.ledger.models import Group
from croupier.messaging.outbox import move_to_group
from croupier.play import games
from croupier.play.stats import merge_stats
from croupier.players.people import group_by_telegram_id

SAVE = """
INSERT INTO groups (telegram_id, title) VALUES ($1, $2)
ON CONFLICT (telegram_id) DO UPDATE SET title = $2 RETURNING *
"""


async def meet_group(
    database: Database, telegram_id: int, title: str, known: Group | None = None
) -> Group:
    group = known or await group_by_telegram_id(database, telegram_id)
    if group and (group.title == title or group.telegram_id != telegram_id):
        return group
    return await database.one(Group, SAVE, telegram_id, title)


async def note_bot_rank(sql: Sql, group_id: int, is_admin: bool) -> None:
    await sql.execute("UPDATE groups SET bot_is_admin = $2 WHERE id = $1", group_id, is_admin)


async def follow_upgrade(tx: Tx, old_id: int, new_id: int) -> None:
    """A group became a supergroup. Telegram says so up to three times, in any order."""
    group_id = await tx.value("SELECT id FROM groups WHERE telegram_id = $1 FOR UPDATE", old_id)
    if group_id is None:
        return
    # The supergroup may have been heard from first, and taken for a new group.
    if twin := await tx.row("SELECT * FROM groups WHERE telegram_id = $1 FOR UPDATE", new_id):
        await games.move_to_group(tx, twin["id"], group_id)
        await move_to_group(tx, twin["id"], group_id)
        await merge_stats(tx, twin["id"], group_id)
        await tx.execute("DELETE FROM groups WHERE id = $1", twin["id"])
    await tx.execute(
        """UPDATE groups SET telegram_id = $2, former_telegram_id = $3,
        bot_is_admin = bot_is_admin OR $4 WHERE id = $1""",
        group_id,
        new_id,
        old_id,
        bool(twin and twin["bot_is_admin"]),
    )
    for game_id in await games.topics_of_games(tx, group_id):
        await games.show_card(tx, game_id, group_id, NEW_CARD)
