"""Whether a payout may be signed: pauses and the daily limits."""

from decimal import Decimal

from croupier.db.database import Sql, Tx
from croupier.money.assets import Asset
from croupier.payments.tables import Payout, Purpose
from croupier.payments.treasury.transfers import threshold
from croupier.players.policies.deny import as_listed
from croupier.settings import Settings

# What one player may withdraw in a day unseen, in whole coins or tokens, where no setting says.
REVIEW_SOL, REVIEW_COINS, REVIEW_TOKENS = Decimal(10), Decimal(1), Decimal(1_000)
PLAYERS_IN_A_CAP = 5

# A chain's coin pays for every payout on it.
PAUSED = """
SELECT 'paused' FROM pauses WHERE switch = 'withdrawals'
UNION ALL
SELECT trouble FROM reserves WHERE asset_id IN ($1, $2) AND trouble IS NOT NULL
UNION ALL
SELECT 'account_blocked' FROM players WHERE id = $3 AND (frozen OR denied)
UNION ALL
SELECT 'address_denied' FROM denials WHERE subject = $4
"""
CLEARED = "SELECT cleared_at FROM payouts WHERE id = $1"
LOCK = "SELECT pg_advisory_xact_lock(hashtext('clearance:' || $1))"
UNSEEN = """
SELECT coalesce(sum(amount) FILTER (WHERE user_id = $2), 0), coalesce(sum(amount), 0) FROM payouts
WHERE asset_id = $1 AND cleared_at > now() - interval '24 hours'
AND NOT approved AND state <> 'refunded'
"""


async def why_paused(sql: Sql, payout: Payout) -> str | None:
    parties = (payout.user_id, as_listed(payout.address))
    cause: str | None = await sql.value(PAUSED, payout.asset_id, payout.chain, *parties)
    return cause


def daily_limits(settings: Settings, asset: Asset) -> tuple[int, int]:
    """For one player, and for all together."""
    coins = REVIEW_SOL if asset.id == "solana" else REVIEW_COINS
    each = threshold(settings.review_thresholds, asset, coins, REVIEW_TOKENS)
    usual = Decimal(PLAYERS_IN_A_CAP * each).scaleb(-asset.decimals)
    return each, threshold(settings.daily_caps, asset, usual, usual)


async def clear(tx: Tx, settings: Settings, payout: Payout, asset: Asset) -> str | None:
    """Counts a locked payout against the limits, or says which one it would break."""
    if payout.purpose is not Purpose.WITHDRAWAL or await tx.value(CLEARED, payout.id):
        return None
    await tx.execute(LOCK, asset.id)
    [(own, everyones)] = await tx.rows(UNSEEN, asset.id, payout.user_id)
    each, cap = daily_limits(settings, asset)
    if own + payout.amount > each:
        return f"over {asset.show(each)} for this player in 24 hours"
    if everyones + payout.amount > cap:
        return f"over {asset.show(cap)} for all players in 24 hours"
    await tx.execute("UPDATE payouts SET cleared_at = now() WHERE id = $1", payout.id)
    return None


async def waive_limits(tx: Tx, payout_id: str) -> None:
    """On an operator's word. The payout does not count against them either."""
    query = "UPDATE payouts SET approved = true, cleared_at = now() WHERE id = $1"
    await tx.execute(query, payout_id)
