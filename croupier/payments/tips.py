"""One player pays another."""

from croupier.db.database import Tx
from croupier.ledger.accounts import available
from croupier.ledger.postings import post, transfer
from croupier.money.assets import Asset
from croupier.refusal import Refusal


async def tip(tx: Tx, event: str, sender: int, recipient: int, asset: Asset, amount: int) -> None:
    if sender == recipient:
        raise Refusal("tip_to_self")
    legs = transfer(available(sender, asset.id), available(recipient, asset.id), amount)
    await post(tx, f"tip:{event}", "tip", legs, f"{sender}>{recipient}")
