"""Burns on chain what games have set aside for it, and gives their groups the link.

An asset has one burn under way at a time, which takes in every game that has ended since the
last, and waits until that is worth its fee. So small games cannot run the float down.
"""

from sqlmodel import SQLModel

from croupier.db.columns import text, units
from croupier.db.database import Tx
from croupier.games.moves import MessageRole
from croupier.ledger.accounts import NOBODY, Account, Kind
from croupier.messaging.outbox import OutboxMessage, Route, send
from croupier.money.assets import Asset
from croupier.payments.custody import Vault
from croupier.payments.joins import burned_shares, unburned_shares
from croupier.payments.payouts.holds import open_payout
from croupier.payments.tables import Payout, PayoutRequest, Purpose
from croupier.payments.treasury.costs import TIMES_THE_COST, least_worth_moving
from croupier.settings.chains import units_for

RECORD = """
INSERT INTO burns (payout_id, game_id, amount) SELECT $1, * FROM unnest($2::text[], $3::numeric[])
ON CONFLICT (game_id) DO UPDATE SET payout_id = $1
"""


class BurnTable(SQLModel, table=True):
    __tablename__ = "burns"

    game_id: str = text(primary_key=True)
    payout_id: str = text(foreign_key="payouts.id", index=True)
    amount: int = units()


async def _is_due(vault: Vault, asset: Asset, total: int) -> bool:
    given = units_for(vault.settings.fee_thresholds, asset.ticker, asset.decimals)
    if given and total >= given:
        return True
    least = await least_worth_moving(vault, asset, total, TIMES_THE_COST)
    return least is not None and total >= least


async def start_burn(vault: Vault, asset: Asset) -> None:
    lane = f"{Purpose.BURN}:{asset.id}"
    if not (asset.address and (shares := await unburned_shares(vault.database, asset.id, lane))):
        return
    games, _, amounts = zip(*shares, strict=True)
    if not await _is_due(vault, asset, sum(amounts)):
        return
    request = PayoutRequest(
        purpose=Purpose.BURN,
        chain=vault.chain.name,
        asset_id=asset.id,
        address=asset.address,
        amount=sum(amounts),
        lane=lane,
    )
    debits = [(Account(NOBODY, Kind.BURN, asset.id, shard), -amount) for _, shard, amount in shares]
    async with vault.database.transaction() as tx:
        if burn := await open_payout(tx, request, debits):
            await tx.execute(RECORD, burn.id, games, amounts)


async def announce_burn(tx: Tx, burn: Payout, asset: Asset, url: str) -> None:
    for game_id, amount, group_id, topic in await burned_shares(tx, burn.id):
        kind = "burn.done" if amount == burn.amount else "burn.done_with_others"
        facts = {"game": game_id, "amount": asset.show(amount), "total": asset.show(burn.amount)}
        outgoing = OutboxMessage(
            kind=kind,
            facts=facts | {"url": url},
            role=MessageRole.NOTICE,
            group_id=group_id,
            route=Route(topic=topic),
        )
        await send(tx, outgoing)
