"""An account that support has frozen."""

from croupier.db.database import Tx
from croupier.players.policies.request import PolicyRequest
from croupier.refusal import PrivateRefusal


async def refuse_frozen(tx: Tx, request: PolicyRequest) -> None:
    if request.player.frozen:
        raise PrivateRefusal("frozen")
