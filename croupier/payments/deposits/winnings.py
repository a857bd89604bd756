"""Tells an on-chain round's prize, reward or refund from other deposits.

A contract's payment shows only as a higher balance, so it is known by its amount. That decides
the message and nothing else: either way it is credited as a deposit.
"""

from pydantic import BaseModel

from croupier.chains.interface import Deposit
from croupier.db.database import Sql
from croupier.games.proofs.onchain import AnyRound

# The scan may come a little after the round is counted.
LATELY_PLAYED = """
SELECT id, state FROM onchain_rounds WHERE state IS NOT NULL AND id IN (
    SELECT round_id FROM onchain_calls JOIN payouts ON payouts.id = payout_id
    WHERE user_id = $1 AND asset_id = $2 AND amount > 0 AND payouts.state = 'done'
        AND coalesce(settled_at > now() - interval '10 minutes', true)
) ORDER BY created_at DESC
"""


class _Played(BaseModel):
    id: str
    state: AnyRound


async def round_that_paid(sql: Sql, deposit: Deposit, user_id: int, asset_id: str) -> str | None:
    for played in await sql.all(_Played, LATELY_PLAYED, user_id, asset_id):
        whole = (played.state.payouts or {}).get(deposit.watch.address, 0)
        # Survivor pays the prize with the last elimination, and the rewards afterwards.
        later = played.state.unpushed.get(deposit.watch.address, 0)
        if whole and deposit.amount in (whole, later, whole - later):
            return played.id
    return None
