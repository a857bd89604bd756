"""A cool-off or self-exclusion. It can grow but never shrink.

It never stops a withdrawal, but one to another player's deposit address is a tip by another name.
"""

from datetime import UTC, datetime, timedelta

from croupier.db.database import Tx
from croupier.ledger.models import Player
from croupier.players.people import lock_player, update_player
from croupier.players.policies.request import Act, PolicyRequest
from croupier.refusal import PrivateRefusal

FOR_GOOD = timedelta(days=200 * 365)


async def take_break(tx: Tx, user_id: int, length: timedelta) -> Player:
    end, player = datetime.now(UTC) + length, await lock_player(tx, user_id)
    return await update_player(tx, user_id, break_until=max(end, player.break_until or end))


def break_left(player: Player) -> timedelta:
    now = datetime.now(UTC)
    return max(player.break_until or now, now) - now


def is_for_good(length: timedelta) -> bool:
    return length > FOR_GOOD / 2


async def respect_break(tx: Tx, request: PolicyRequest) -> None:
    left = break_left(request.player)
    if not left or (request.act is Act.WITHDRAWAL and request.recipient is None):
        return
    if is_for_good(left):
        raise PrivateRefusal("excluded")
    raise PrivateRefusal("on_break", until=f"{request.player.break_until:%Y-%m-%d %H:%M} UTC")
