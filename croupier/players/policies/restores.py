"""After a restore, a balance may hold money that has since been withdrawn.

A chain does not say whose withdrawal a transaction was, so every balance on it waits.
"""

from croupier.db.database import Sql, Tx
from croupier.players.policies.request import PolicyRequest
from croupier.refusal import Refusal

MAY_HAVE_UNKNOWN = """
SELECT doubts > doubts_settled OR place <> present_place() OR EXISTS (
    SELECT FROM unknown_transactions WHERE chain = $1 AND resolution IS NULL
) FROM networks, origin WHERE chain = $1
"""


async def may_have_unknown(sql: Sql, chain: str) -> bool:
    """From a restore until the books are compared with the chain, and all that they lack is in."""
    return bool(await sql.value(MAY_HAVE_UNKNOWN, chain))


async def hold_unchecked_money(tx: Tx, request: PolicyRequest) -> None:
    """A new withdrawal waits too: it would hold the money that an old one must be booked from."""
    asset = request.asset
    if asset and asset.chain and await may_have_unknown(tx, asset.chain):
        raise Refusal("balances_being_checked", ticker=asset.ticker)
