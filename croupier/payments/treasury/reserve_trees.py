"""The day's tree of what is owed in each asset, and a player's proofs from it."""

import asyncio
from random import SystemRandom

import structlog
from sqlmodel import delete, select

from croupier.db.database import Database, Sql, Tx
from croupier.games.proofs.reserves import ReservesProof, Top
from croupier.games.proofs.reserves_tree import Branch, make_tree, prove
from croupier.ledger.accounts import NOBODY, Kind
from croupier.ledger.assets import find_assets
from croupier.ledger.balances import owed_to_each, shards_of
from croupier.money.assets import Asset
from croupier.payments.treasury.tables import ReserveTreeTable

log = structlog.get_logger()

# The event loop encodes a statement's arguments in one go.
BRANCHES_IN_A_STATEMENT = 128

IS_OLD = """
SELECT day < (statement_timestamp() AT TIME ZONE 'UTC')::date FROM reserve_trees WHERE asset_id = $1
"""
LOCK = "SELECT pg_try_advisory_xact_lock(hashtext('reserve tree'), hashtext($1))"
NOW = "SELECT floor(extract(epoch FROM statement_timestamp()))::bigint"
ADD_TREE = """
INSERT INTO reserve_trees (asset_id, day, top)
VALUES ($1, (to_timestamp($2) AT TIME ZONE 'UTC')::date, $3) RETURNING id
"""
ADD_BRANCHES = """
INSERT INTO reserve_branches (tree_id, number, players, leaves, path)
SELECT $1, number, string_to_array(players, ',')::bigint[], leaves, path
FROM unnest($2::int[], $3::text[], $4::bytea[], $5::bytea[]) branch (number, players, leaves, path)
"""
HELD = "FROM reserve_trees JOIN reserve_branches ON tree_id = id WHERE players @> ARRAY[$1::bigint]"


async def make_due_trees(database: Database) -> None:
    """Only Postgres is read. A tree that another worker is making is left to it."""
    for asset in await find_assets(database):
        if asset.chain and await _is_due(database, asset):
            async with database.transaction() as tx:
                if await tx.value(LOCK, asset.id) and await _is_due(tx, asset):
                    await _replace_tree(tx, asset)


async def _is_due(sql: Sql, asset: Asset) -> bool:
    """An asset's first tree waits until something is owed, or it would be empty for a day."""
    if (is_old := await sql.value(IS_OLD, asset.id)) is not None:
        return bool(is_old)
    return sum((await shards_of(sql, NOBODY, Kind.CUSTODY, asset.id)).values()) < 0


async def _replace_tree(tx: Tx, asset: Asset) -> None:
    await tx.take_time()
    taken_at = await tx.value(NOW)
    balances = await owed_to_each(tx, asset.id)
    top, branches = await asyncio.to_thread(make_tree, asset, taken_at, balances, SystemRandom())
    await tx.execute(delete(ReserveTreeTable).filter_by(asset_id=asset.id))
    tree_id = await tx.value(ADD_TREE, asset.id, taken_at, top)
    for start in range(0, len(branches), BRANCHES_IN_A_STATEMENT):
        rows = [
            (branch.number, ",".join(map(str, branch.players)), branch.leaves, branch.path)
            for branch in branches[start : start + BRANCHES_IN_A_STATEMENT]
        ]
        await tx.execute(ADD_BRANCHES, tree_id, *zip(*rows, strict=True))
    log.info("tree of reserves made", ticker=asset.ticker, root=top.fingerprint)


async def tree_tops(sql: Sql) -> list[Top]:
    return [Top.model_validate(top) for top in await sql.scalars(select(ReserveTreeTable.top))]


async def trees_holding(sql: Sql, player: int) -> list[int]:
    return [row[0] for row in await sql.rows(f"SELECT id {HELD} ORDER BY asset_id", player)]


async def proof_from(sql: Sql, tree_id: int, player: int) -> ReservesProof | None:
    """None if the tree has been replaced, or the player is not in it."""
    row = await sql.row(
        f"SELECT top, number, players, leaves, path {HELD} AND id = $2", player, tree_id
    )
    if row is None:
        return None
    top, *branch = row
    return prove(Top.model_validate(top), Branch(*branch), player)
