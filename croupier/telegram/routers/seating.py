"""Opening a game and making a move, for a player in the chat."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from croupier.db.database import Database, Tx
from croupier.games.game import Terms
from croupier.games.moves import Move
from croupier.ledger.models import Group
from croupier.messaging.outbox import Letter, send
from croupier.play.house_rules import HouseRules
from croupier.play.tables.store import Table, lock_table, lock_tables
from croupier.refusal import Refusal
from croupier.telegram.context import Visit, conclude

# A game that is kept waiting must not hold the others in its batch, which are then played apart.
GIVE_WAY = "SET LOCAL lock_timeout = '500ms'"

Receipt = Callable[[Table], Letter]


class Intent(NamedTuple):
    """A move, before its game is locked and its time known."""

    visit: Visit
    game_id: str
    details: dict[str, Any]
    receipt: Receipt | None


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


async def make_move(
    visit: Visit, game_id: str, kind: str, receipt: Receipt | None = None, **details: Any
) -> Table:
    """Moves that wait at the same time, in any games, share one transaction.

    So in a crowd the table that comes back may show later moves too. The one that `receipt` is
    given does not, and its letter is sent with the move.
    """
    await visit.place.reach_the_front()
    intent = Intent(visit, game_id, {"kind": kind, **details}, receipt)
    table = await visit.database.together(_make_moves, intent, line=game_id)
    visit.is_done = True
    return table


async def _make_moves(database: Database, intents: list[Intent]) -> list[Table | Refusal]:
    made: list[Visit] = []
    receipts: list[Letter] = []

    def note(number: int) -> None:
        visit, game_id, _, receipt = intents[number]
        made.append(visit)
        if receipt:
            receipts.append(receipt(tables[game_id]))

    async with database.transaction() as tx:
        game_ids = {intent.game_id for intent in intents}
        if len(game_ids) > 1:
            await tx.execute(GIVE_WAY)
        tables = await lock_tables(tx, game_ids)
        plays = [(tables[id], _move(visit, tables[id], move)) for visit, id, move, _ in intents]
        tx.visitors = {intent.visit.player.id: intent.visit.player for intent in intents}
        refusals = await intents[0].visit.services.dealer.play_all(tx, plays, on_move=note)
        await send(tx, *receipts)
        await conclude(tx, made)
    return [refusal or table for (table, _), refusal in zip(plays, refusals, strict=True)]


async def join_within(tx: Tx, visit: Visit, game_id: str) -> Table:
    table = await lock_table(tx, game_id)
    await visit.services.dealer.play(tx, table, _move(visit, table, {"kind": "join"}))
    return table


def _move(visit: Visit, table: Table, details: dict[str, Any]) -> Move:
    require_here(visit, table)
    arrived = visit.arrival.arrived_at.timestamp()
    return Move(at=time.time(), arrived=arrived, player=visit.player.id, **details)


def require_here(visit: Visit, table: Table) -> None:
    """A button's data can be made up, so it opens no other group's game."""
    if visit.group is None or visit.group.id != table.group_id:
        raise Refusal("game_elsewhere")
