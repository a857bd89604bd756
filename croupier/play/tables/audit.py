"""Checks each escrow against its game."""

from croupier.db.database import Sql

ESCROWS = """
WITH staked AS (
    SELECT id AS ref, key::bigint AS user_id, state #>> '{terms,asset,id}' AS asset_id,
        value::numeric AS amount
    FROM games, json_each_text(state -> 'stakes') WHERE stage <> 'ended'
), held AS (SELECT * FROM accounts WHERE kind = 'stake' AND balance <> 0)
SELECT format('game %s has %s %s staked by %s, but its escrow holds %s',
    ref, coalesce(amount, 0), asset_id, user_id, coalesce(balance, 0))
FROM staked FULL JOIN held USING (ref, user_id, asset_id)
WHERE coalesce(amount, 0) <> coalesce(balance, 0)
"""


async def audit_escrows(sql: Sql) -> list[str]:
    return [row[0] for row in await sql.rows(ESCROWS)]
