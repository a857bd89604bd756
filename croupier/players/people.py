"""Finding players and groups."""

from collections.abc import Iterable

from croupier.db.database import Sql, Tx, read_as
from croupier.ledger.models import Group, Player

PLAYERS_AND_GROUPS = """
SELECT (SELECT json_agg(players) FROM players WHERE id = ANY($1)), (
    SELECT json_agg(groups) FROM groups WHERE telegram_id = ANY($2) OR former_telegram_id = ANY($2)
)
"""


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


async def lock_group(tx: Tx, group_id: int) -> Group:
    return await tx.one(Group, "SELECT * FROM groups WHERE id = $1 FOR NO KEY UPDATE", group_id)


async def group_by_telegram_id(sql: Sql, telegram_id: int) -> Group | None:
    query = "SELECT * FROM groups WHERE telegram_id = $1 OR former_telegram_id = $1"
    return await sql.first(Group, query, telegram_id)


async def players_and_groups(
    sql: Sql, user_ids: Iterable[int], telegram_ids: Iterable[int]
) -> tuple[dict[int, Player], dict[int, Group]]:
    """Both in one round trip, since every press needs them. A group is under each of its IDs."""
    [(players, groups)] = await sql.rows(PLAYERS_AND_GROUPS, list(user_ids), list(telegram_ids))
    return (
        {row["id"]: read_as(Player, row) for row in players or ()},
        {
            row[column]: read_as(Group, row)
            for row in groups or ()
            for column in ("telegram_id", "former_telegram_id")
            if row[column]
        },
    )
