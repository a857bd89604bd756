"""Opening a game and making a move, for a player in the chat."""

import time
from typing import Any

from croupier.chat.visit import Visit
from croupier.games.game import Terms
from croupier.games.moves import Move
from croupier.ledger.database import Tx
from croupier.ledger.models import Group
from croupier.play.house_rules import HouseRules
from croupier.play.tables import Table, lock_table
from croupier.refusal import Refusal


async def open_game(visit: Visit, kind: str, terms: Terms) -> Table:
    group = visit.require_group()
    await require_starter(visit, group)
    async with visit.transaction() as tx:
        return await visit.services.dealer.open(
            tx, kind, terms, visit.player.id, group.id, visit.route.topic
        )


async def may_start(visit: Visit, group: Group) -> bool:
    """Asks Telegram, so it comes before the transaction. The dealer checks the other rules."""
    return not HouseRules.of(group).admins_only or await visit.is_admin(group)


async def require_starter(visit: Visit, group: Group) -> None:
    if not await may_start(visit, group):
        raise Refusal("admins_start")


async def make_move(visit: Visit, game_id: str, kind: str, **details: Any) -> Table:
    async with visit.transaction() as tx:
        return await move_within(tx, visit, game_id, kind, **details)


async def move_within(tx: Tx, visit: Visit, game_id: str, kind: str, **details: Any) -> Table:
    table = await lock_table(tx, game_id)
    require_here(visit, table)
    arrived = visit.arrival.arrived_at.timestamp()
    move = Move(kind=kind, at=time.time(), arrived=arrived, player=visit.player.id, **details)
    await visit.services.dealer.play(tx, table, move)
    return table


def require_here(visit: Visit, table: Table) -> None:
    """A button's data can be made up, so it opens no other group's game."""
    if visit.group is None or visit.group.id != table.group_id:
        raise Refusal("game_elsewhere")
