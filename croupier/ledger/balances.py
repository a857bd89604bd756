"""Reading a player's money."""

from datetime import datetime

from pydantic import BaseModel

from croupier.db.database import Sql
from croupier.money.assets import Asset

BALANCES = """
WITH own AS MATERIALIZED (SELECT * FROM accounts WHERE user_id = $1 AND open_until = 'infinity')
SELECT to_json(assets) AS asset,
    coalesce(sum(balance) FILTER (WHERE kind = 'available'), 0) AS available,
    coalesce(sum(balance) FILTER (WHERE kind <> 'available'), 0) AS held
FROM assets LEFT JOIN own ON asset_id = assets.id AND balance > 0
GROUP BY assets.id HAVING enabled OR sum(balance) > 0
ORDER BY chain NULLS FIRST, assets.id
"""
# Shown the inner limit, the planner expects a short history and sorts all of a long one.
STATEMENT = """
SELECT to_json(assets) AS asset, amount, postings.kind, postings.ref, postings.created_at,
    posting_id, balance_after
FROM accounts
JOIN assets ON assets.id = asset_id
CROSS JOIN LATERAL (
    SELECT * FROM entries WHERE account_id = accounts.id AND posting_id < $3
    ORDER BY posting_id DESC LIMIT (SELECT $2::int)
) entries
JOIN postings ON postings.id = posting_id
WHERE user_id = $1 AND accounts.kind = 'available'
ORDER BY posting_id DESC LIMIT $2
"""


class Balance(BaseModel):
    asset: Asset
    available: int
    held: int


class StatementLine(BaseModel):
    asset: Asset
    amount: int
    kind: str
    ref: str
    created_at: datetime
    posting_id: int
    balance_after: int


async def balances_of(sql: Sql, user_id: int) -> list[Balance]:
    return await sql.all(Balance, BALANCES, user_id)


async def balance_of(sql: Sql, user_id: int, asset: Asset) -> Balance:
    found = (balance for balance in await balances_of(sql, user_id) if balance.asset.id == asset.id)
    return next(found, Balance(asset=asset, available=0, held=0))


async def statement_of(
    sql: Sql, user_id: int, lines: int, before: int | None = None
) -> list[StatementLine]:
    """The latest changes to the player's available balances, newest first."""
    return await sql.all(StatementLine, STATEMENT, user_id, lines, before or 2**63 - 1)
