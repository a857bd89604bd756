"""Finding players and groups."""

from collections.abc import Iterable

from croupier.ledger.database import Sql, Tx
from croupier.ledger.models import Group, Player


async def player_by_id(sql: Sql, user_id: int) -> Player | None:
    return await sql.first(Player, "SELECT * FROM players WHERE id = $1", user_id)


async def lock_player(tx: Tx, user_id: int) -> Player:
    return await tx.one(Player, "SELECT * FROM players WHERE id = $1 FOR NO KEY UPDATE", user_id)


async def player_by_username(sql: Sql, username: str) -> Player | None:
    query = "SELECT * FROM players WHERE lower(username) = lower($1)"
    return await sql.first(Player, query, username.removeprefix("@"))


async def names_of(sql: Sql, user_ids: Iterable[int]) -> dict[int, str]:
    rows = await sql.rows("SELECT id, name FROM players WHERE id = ANY($1)", list(user_ids))
    return {row["id"]: row["name"] for row in rows}


async def group_by_id(sql: Sql, group_id: int) -> Group:
    return await sql.one(Group, "SELECT * FROM groups WHERE id = $1", group_id)


async def group_by_telegram_id(sql: Sql, telegram_id: int) -> Group | None:
    query = "SELECT * FROM groups WHERE telegram_id = $1 OR former_telegram_id = $1"
    return await sql.first(Group, query, telegram_id)


async def player_and_group(
    sql: Sql, user_id: int, telegram_id: int
) -> tuple[Player | None, Group | None]:
    """Both in one round trip, since every press needs them."""
    [(player, group)] = await sql.rows(
        """SELECT (SELECT to_json(players) FROM players WHERE id = $1),
        (SELECT to_json(groups) FROM groups WHERE telegram_id = $2 OR former_telegram_id = $2)""",
        user_id,
        telegram_id,
    )
    return player and Player(**player), group and Group(**group)
