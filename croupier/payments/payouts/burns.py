"""Burns on chain what games have set aside for it, and gives their groups the link.

An asset has one burn under way at a time, which takes in every game that has ended since the
last. So however many small games are played, the operator pays for few transactions.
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

RECORD = """
INSERT INTO burns (payout_id, game_id, amount) SELECT $1, * FROM unnest($2::text[], $3::numeric[])
ON CONFLICT (game_id) DO UPDATE SET payout_id = $1
"""


class BurnTable(SQLModel, table=True):
    __tablename__ = "burns"

    game_id: str = text(primary_key=True)
    payout_id: str = text(foreign_key="payouts.id", index=True)
    amount: int = units()


async def start_burn(vault: Vault, asset: Asset) -> None:
    lane = f"{Purpose.BURN}:{asset.id}"
    if not (asset.address and (shares := await unburned_shares(vault.database, asset.id, lane))):
        return
    games, _, amounts = zip(*shares, strict=True)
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
