"""A player confirms their age and the operator's terms before they risk real money."""

from croupier.db.database import Sql, Tx
from croupier.ledger.models import Player
from croupier.players.policies.request import Act, PolicyRequest, is_real_money
from croupier.refusal import Refusal
from croupier.settings import Settings

ACCEPT = """
UPDATE players SET accepted_terms = $2, accepted_terms_at = now() WHERE id = $1 RETURNING *
"""


class TermsNeeded(Refusal):
    def __init__(self) -> None:
        super().__init__("terms_needed")


async def accept_terms(sql: Sql, user_id: int, terms: str) -> Player:
    return await sql.one(Player, ACCEPT, user_id, terms)


def owes_terms(player: Player, settings: Settings) -> bool:
    """Also once the operator has changed the age or the address of the terms."""
    return settings.terms not in (None, player.accepted_terms)


async def require_terms(tx: Tx, request: PolicyRequest) -> None:
    risks_money = request.act is Act.DEPOSIT or (request.act is Act.STAKE and request.amount > 0)
    if (
        risks_money
        and is_real_money(request.asset)
        and owes_terms(request.player, request.settings)
    ):
        raise TermsNeeded
