"""An account that support has frozen."""

from croupier.db.database import Tx
from croupier.players.policies.request import Wish
from croupier.refusal import PrivateRefusal


async def refuse_frozen(tx: Tx, wish: Wish) -> None:
    if wish.player.frozen:
        raise PrivateRefusal("frozen")
