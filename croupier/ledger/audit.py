"""Recomputes the books from their entries."""

from croupier.db.database import Sql

CHECKS = (
    """
    SELECT format('account %s (%s %s of %s) holds %s, but its entries add up to %s',
        id, kind, asset_id, user_id, balance, coalesce(total, 0))
    FROM accounts
    LEFT JOIN (SELECT account_id AS id, sum(amount) AS total FROM entries GROUP BY 1) e USING (id)
    WHERE balance <> coalesce(total, 0)
    """,
    """
    SELECT format('posting %s is off by %s %s', posting_id, sum(amount), asset_id)
    FROM entries JOIN accounts ON accounts.id = account_id
    GROUP BY posting_id, asset_id HAVING sum(amount) <> 0
    """,
    """
    SELECT format('posting %s leaves account %s at %s, but the entries so far give %s',
        posting_id, account_id, balance_after, running)
    FROM (
        SELECT *, sum(amount) OVER (PARTITION BY account_id ORDER BY posting_id) AS running
        FROM entries
    ) e WHERE balance_after <> running
    """,
)


async def audit_books(sql: Sql) -> list[str]:
    return [row[0] for check in CHECKS for row in await sql.rows(check)]
