"""Finding stored games."""

from collections.abc import Collection
from dataclasses import dataclass

import asyncpg
from sqlmodel import select, update

from croupier.db.database import Sql, Tx
from croupier.games.game import kind_of
from croupier.games.kinds import AnyGame, possible_ids, rules_of
from croupier.games.moves import Move
from croupier.games.status import Status
from croupier.play.tables.models import GameTable, MoveTable, Win, WinTable
from croupier.refusal import Refusal
from croupier.temporal.signals import PendingSignal

MOST_PLAYERS_IN_STATUS = 100


@dataclass
class StoredGame:
    """A game, and where it is played. `version` counts its moves."""

    game: AnyGame
    group_id: int
    topic: int | None
    sealed_seed: bytes
    version: int = 0
    rematch_of: str | None = None

    @staticmethod
    def of(row: asyncpg.Record) -> "StoredGame":
        game = rules_of(kind_of(row["id"])).model_validate(row["state"])
        return StoredGame(
            game,
            row["group_id"],
            row["topic"],
            row["sealed_seed"],
            row["version"],
            row["rematch_of"],
        )

    @property
    def status(self) -> Status:
        game = self.game
        return Status(
            game_id=game.id,
            version=self.version,
            stage=game.stage,
            alarm=game.timer.kind if game.timer else None,
            alarm_at=game.timer.at if game.timer else None,
            group_id=self.group_id,
            asset=game.terms.asset.ticker,
            pot=game.terms.asset.show(game.pot),
            players=game.roster[:MOST_PLAYERS_IN_STATUS],
            named_steps=True,
        )

    @property
    def pending_signal(self) -> PendingSignal:
        return PendingSignal(self.game.kind.title(), self.game.id, self.status)


async def read_game(sql: Sql, game_id: str) -> StoredGame:
    return _found(await sql.row("SELECT * FROM games WHERE id = $1", game_id), game_id)


async def lock_game(tx: Tx, game_id: str) -> StoredGame:
    return (await lock_games(tx, [game_id]))[game_id]


async def lock_games(tx: Tx, game_ids: Collection[str]) -> dict[str, StoredGame]:
    query = "SELECT * FROM games WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE"
    rows = {row["id"]: row for row in await tx.rows(query, list(game_ids))}
    return {id: _found(rows.get(id), id) for id in game_ids}


async def find_game(sql: Sql, typed: str) -> StoredGame:
    row = await sql.row("SELECT * FROM games WHERE id = ANY($1)", possible_ids(typed))
    return _found(row, typed)


async def unfinished_games(sql: Sql, group_id: int | None = None) -> list[StoredGame]:
    """Oldest first, in one group or in all."""
    where, arguments = ("", ()) if group_id is None else ("AND group_id = $1", (group_id,))
    query = f"SELECT * FROM games WHERE stage <> 'ended' {where} ORDER BY created_at"
    return [StoredGame.of(row) for row in await sql.rows(query, *arguments)]


async def open_timers(sql: Sql) -> dict[str, float | None]:
    """When each unfinished game's timer is due, if it has one."""
    query = "SELECT id, (state #>> '{alarm,at}')::float FROM games WHERE stage <> 'ended'"
    return {row[0]: row[1] for row in await sql.rows(query)}


async def any_sealed_seed(sql: Sql) -> bytes | None:
    return await sql.scalar(select(GameTable.sealed_seed).limit(1))


async def numbered_moves(sql: Sql, game_id: str) -> list[tuple[int, Move]]:
    query = select(MoveTable.version, MoveTable.move).where(MoveTable.game_id == game_id)
    return [(number, Move(**move)) for number, move in await sql.rows(query.order_by("version"))]


async def wins_of(sql: Sql, game_id: str) -> list[Win]:
    return await sql.all(Win, select(WinTable).where(WinTable.game_id == game_id))


async def erase_win_usernames(tx: Tx, user_id: int) -> list[str]:
    """Returns those under which the player's wins were logged."""
    logged = await tx.rows(select(WinTable.username).filter_by(user_id=user_id).distinct())
    await tx.execute(update(WinTable).filter_by(user_id=user_id).values(username=None))
    return [username for (username,) in logged if username]


def _found(row: asyncpg.Record | None, typed: str) -> StoredGame:
    if row is None:
        raise Refusal("game_unknown", typed=typed[:40])
    return StoredGame.of(row)
