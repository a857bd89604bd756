"""A player's own loss limits: the most that they can lose, in an asset, within any period."""

import time
from enum import StrEnum, auto

from pydantic import BaseModel

from croupier.db.database import Sql, Tx
from croupier.ledger.models import Player
from croupier.money.assets import Asset, Units
from croupier.players.people import lock_player
from croupier.players.policies.request import Act, PolicyRequest
from croupier.refusal import PrivateRefusal

LOOSENING_SECONDS = 86400

# One statement, so that a game which ends meanwhile counts as open or as settled, and only once.
# `lost` is the net loss from that game on: so a win makes up for earlier losses, not for later.
# No transaction lasts a day, so what is numbered before a posting that much older has lapsed.
AT_RISK = """
WITH recent AS MATERIALIZED (
    SELECT * FROM accounts WHERE user_id = $1 AND open_until > now() - make_interval(days => $3)
), own AS (
    SELECT * FROM recent WHERE kind IN ('available', 'stake') AND asset_id = $2
), on_chain AS (
    SELECT amount, paid, settled_at FROM payouts JOIN onchain_calls ON payout_id = payouts.id
    WHERE user_id = $1 AND asset_id = $2 AND state NOT IN ('dropped', 'refunded')
), results AS (
    SELECT created_at, amount
    FROM own JOIN entries ON account_id = own.id JOIN postings ON postings.id = posting_id
    WHERE postings.kind = 'prize' AND posting_id > coalesce((
        SELECT id FROM postings WHERE kind = 'prize'
        AND created_at < now() - make_interval(days => $3 + 1) ORDER BY created_at DESC LIMIT 1
    ), 0)
    UNION ALL SELECT settled_at, paid - amount FROM on_chain
), settled AS (
    SELECT sum(-amount) OVER (ORDER BY created_at DESC) AS lost FROM results
    WHERE created_at > now() - make_interval(days => $3)
)
SELECT (SELECT greatest(max(lost), 0) FROM settled)
    + (SELECT coalesce(sum(balance), 0) FROM own WHERE kind = 'stake')
    + (SELECT coalesce(sum(amount), 0) FROM on_chain WHERE settled_at IS NULL)
"""


class Period(StrEnum):
    DAILY = auto()
    WEEKLY = auto()
    MONTHLY = auto()


DAYS = {Period.DAILY: 1, Period.WEEKLY: 7, Period.MONTHLY: 30}


class Limit(BaseModel):
    asset_id: str
    period: Period
    amount: Units
    # A loosening that is waiting, to a higher amount or to no limit.
    loosens_at: float | None = None
    loosens_to: Units | None = None


def limits_of(player: Player) -> list[Limit]:
    """Those in force now."""
    limits = []
    for limit in map(Limit.model_validate, player.limits):
        if limit.loosens_at is None or limit.loosens_at > time.time():
            limits.append(limit)
        elif limit.loosens_to is not None:
            limits.append(
                Limit(asset_id=limit.asset_id, period=limit.period, amount=limit.loosens_to)
            )
    return sorted(limits, key=lambda limit: (limit.asset_id, DAYS[limit.period]))


async def set_limit(tx: Tx, user_id: int, asset: Asset, period: Period, amount: int | None) -> None:
    """None asks for no limit. Tightening holds at once, and cancels a loosening that waits."""
    limits = {
        (each.asset_id, each.period): each for each in limits_of(await lock_player(tx, user_id))
    }
    old = limits.get((asset.id, period))
    if amount is not None and (old is None or amount <= old.amount):
        limits[asset.id, period] = Limit(asset_id=asset.id, period=period, amount=amount)
    elif old and not (old.loosens_at and old.loosens_to == amount):
        old.loosens_at, old.loosens_to = time.time() + LOOSENING_SECONDS, amount
    await tx.execute("UPDATE players SET limits = $2 WHERE id = $1", user_id, [*limits.values()])


async def room_under(sql: Sql, user_id: int, limit: Limit) -> int:
    """What the player may still stake. Open stakes count as lost."""
    at_risk: int = await sql.value(AT_RISK, user_id, limit.asset_id, DAYS[limit.period])
    return max(0, limit.amount - at_risk)


async def keep_to_limits(tx: Tx, request: PolicyRequest) -> None:
    if request.act is not Act.STAKE or request.asset is None:
        return
    rooms = [
        (await room_under(tx, request.player.id, limit), limit)
        for limit in limits_of(request.player)
        if limit.asset_id == request.asset.id
    ]
    for room, limit in sorted(rooms, key=lambda each: each[0]):
        if request.amount > room:
            show = request.asset.show
            raise PrivateRefusal(f"{limit.period}_limit", limit=show(limit.amount), room=show(room))
