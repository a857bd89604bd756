"""The assets that the ledger knows."""

from decimal import Decimal

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select, update

from croupier.db.database import Sql
from croupier.ledger.models import AssetTable
from croupier.money.assets import Asset


async def find_assets(sql: Sql, **columns: object) -> list[Asset]:
    """Play money first, and a chain's coin before its tokens."""
    order = (col(AssetTable.chain).nulls_first(), AssetTable.id)
    return await sql.all(Asset, select(AssetTable).filter_by(**columns).order_by(*order))


async def enabled_assets(sql: Sql) -> list[Asset]:
    return await find_assets(sql, enabled=True)


async def assets_by_id(sql: Sql) -> dict[str, Asset]:
    return {asset.id: asset for asset in await find_assets(sql)}


async def asset_by_id(sql: Sql, asset_id: str) -> Asset:
    return await sql.one(Asset, select(AssetTable).where(AssetTable.id == asset_id))


async def add_asset(sql: Sql, asset: Asset, *, enabled: bool = True) -> bool:
    """Whether it is there now. It is not if another has its ticker."""
    new = insert(AssetTable).values(**asset.model_dump(), enabled=enabled)
    return await sql.changed(new.on_conflict_do_nothing()) or asset.id in await assets_by_id(sql)


async def set_worth(sql: Sql, asset_id: str, worth: Decimal) -> None:
    await sql.execute(update(AssetTable).filter_by(id=asset_id).values(stated_worth=f"{worth:f}"))


async def set_enabled(sql: Sql, asset_id: str, enabled: bool) -> None:
    await sql.execute(update(AssetTable).filter_by(id=asset_id).values(enabled=enabled))
