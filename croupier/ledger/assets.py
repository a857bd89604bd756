"""The assets that the ledger knows."""

from croupier.db.database import Sql
from croupier.money.assets import Asset


async def enabled_assets(sql: Sql) -> list[Asset]:
    return await sql.all(Asset, "SELECT * FROM assets WHERE enabled ORDER BY chain NULLS FIRST, id")


async def asset_by_id(sql: Sql, asset_id: str) -> Asset:
    return await sql.one(Asset, "SELECT * FROM assets WHERE id = $1", asset_id)
