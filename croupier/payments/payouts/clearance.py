"""Whether a payout may be signed: pauses and the daily limits."""

from sqlmodel import func

from croupier.db.database import Sql, Tx
from croupier.money.assets import Asset
from croupier.money.worth import REVIEW_ABOVE
from croupier.payments.payouts.store import cleared_today, payout_by_id, update_payout
from croupier.payments.tables import Payout, Purpose
from croupier.payments.treasury.watchdog import last_reading
from croupier.players.people import player_by_id
from croupier.players.policies.deny import is_denied
from croupier.players.switches import Switch, pauses
from croupier.settings import Settings
from croupier.settings.chains import units_for

PLAYERS_IN_A_CAP = 5


async def why_paused(sql: Sql, payout: Payout) -> str | None:
    # The keeper takes nothing out, and a round that it leaves can stall into a refund.
    is_keepers = payout.purpose is Purpose.CALL and payout.user_id is None
    if not is_keepers and Switch.WITHDRAWALS in await pauses(sql):
        return "paused"
    # A chain's coin pays for every payout on it.
    for asset_id in dict.fromkeys((payout.asset_id, payout.chain)):
        if (reading := await last_reading(sql, asset_id)) and reading.trouble:
            return reading.trouble.value
    player = payout.user_id and await player_by_id(sql, payout.user_id)
    if player and (player.frozen or player.denied):
        return "account_blocked"
    return "address_denied" if await is_denied(sql, payout.address) else None


def daily_limits(settings: Settings, asset: Asset) -> tuple[int, int]:
    """For one player, and for all together. With no worth and no setting, nothing goes unseen."""
    cap = units_for(settings.daily_caps, asset.ticker, asset.decimals)
    given = units_for(settings.review_thresholds, asset.ticker, asset.decimals)
    each = given or asset.units_worth(REVIEW_ABOVE) or (cap or 0) // PLAYERS_IN_A_CAP
    return each, cap or PLAYERS_IN_A_CAP * each


async def clear(tx: Tx, settings: Settings, payout: Payout, asset: Asset) -> str | None:
    """Counts a locked payout against the limits, or says which one it would break."""
    now = await payout_by_id(tx, payout.id)  # The caller's copy may be old.
    if payout.purpose is not Purpose.WITHDRAWAL or (now and now.cleared_at):
        return None
    advice = f"`croupier assets worth` gives {asset.ticker} and its chain's coin a worth"
    if asset.address and payout.fee_asset_id == asset.id and not payout.fee:
        return f"the float would pay its fee, until {advice}"
    await tx.lock(f"clearance:{asset.id}")
    own, everyones = await cleared_today(tx, asset.id, payout.user_id)
    each, cap = daily_limits(settings, asset)
    if not each:
        return f"there is no daily limit to go by, until {advice}"
    if own + payout.amount > each:
        return f"over {asset.show(each)} for this player in 24 hours"
    if everyones + payout.amount > cap:
        return f"over {asset.show(cap)} for all players in 24 hours"
    await update_payout(tx, payout.id, cleared_at=func.now())
    return None


async def waive_limits(tx: Tx, payout_id: str) -> None:
    """On an operator's word. The payout does not count against them either."""
    await update_payout(tx, payout_id, approved=True, cleared_at=func.now())
