"""An account that support has frozen."""

from croupier.ledger.database import Tx
from croupier.refusal import PrivateRefusal
from croupier.wallet.gate.wish import Wish


async def refuse_frozen(tx: Tx, wish: Wish) -> None:
    if wish.player.frozen:
        raise PrivateRefusal("frozen")
