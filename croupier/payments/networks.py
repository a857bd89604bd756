"""What the books are bound to: each chain's network, and the place of the database itself."""

from datetime import datetime

from sqlmodel import select, update

from croupier.db.database import Sql, Tx
from croupier.payments.tables import NetworkTable, OriginTable, ScanProgress

REMEMBER = """
INSERT INTO networks (chain, network_id, hot_address) VALUES ($1, $2, $3)
ON CONFLICT (chain) DO UPDATE SET chain = $1 RETURNING *
"""
CLAIM_SCAN = """
UPDATE networks SET scans = scans + 1, cursor = coalesce($3, cursor), progress = $4
WHERE chain = $1 AND scans = $2
"""
MOVE_ON = """
UPDATE networks SET surveyed = greatest(surveyed, $2), doubts_settled = greatest(doubts_settled, $3)
WHERE chain = $1 AND (surveyed < $2 OR doubts_settled < $3)
"""
NOTICE_RESTORE = """
UPDATE origin SET place = present_place(), restored_at = now() WHERE place <> present_place()
RETURNING restored_at
"""
# Keys jump to a count of seconds, so that even restoring one backup twice hands out none again.
SKIP_KEYS = """
UPDATE origin SET last_lost_key = $1,
    first_free_key = greatest($1::bigint + 1, extract(epoch FROM now() - '2026-01-01')::bigint)
"""


async def known_networks(sql: Sql) -> dict[str, NetworkTable]:
    """By chain. A chain has one from when a worker has verified it."""
    return {network.chain: network for network in await sql.scalars(select(NetworkTable))}


async def network_of(sql: Sql, chain: str) -> NetworkTable:
    return (await known_networks(sql))[chain]


async def remember_network(tx: Tx, chain: str, network_id: str, hot: str) -> NetworkTable:
    """Returns the one that the books were first used with."""
    return await tx.one(NetworkTable, REMEMBER, chain, network_id, hot)


async def claim_scan(tx: Tx, before: NetworkTable, cursor: object, progress: ScanProgress) -> bool:
    """False if another worker has scanned meanwhile, so that this one began from stale cursors."""
    return await tx.changed(
        CLAIM_SCAN, before.chain, before.scans, cursor, progress.model_dump(mode="json")
    )


async def void_scans(tx: Tx, chain: str, *, rescan: bool = False) -> None:
    """Those under way. `rescan` asks that the deposit addresses' transactions be compared."""
    counts = {"scans": NetworkTable.scans + 1, "doubts": NetworkTable.doubts + int(rescan)}
    await tx.execute(update(NetworkTable).filter_by(chain=chain).values(counts))


async def note_compared(tx: Tx, chain: str, since: int, rescans: int) -> None:
    """`rescans` is how many had been asked for when the comparison began."""
    await tx.execute(MOVE_ON, chain, since, rescans)


async def origin_of(sql: Sql) -> OriginTable:
    return await sql.one(OriginTable, select(OriginTable))


async def declare_restored(sql: Sql) -> None:
    """For a copy that Postgres cannot tell from its original, such as a disk snapshot."""
    await sql.execute(update(OriginTable).values(place="restored"))


async def notice_restore(tx: Tx) -> datetime | None:
    """Gives the time once after each restore, and then asks for a rescan of every chain."""
    restored_at: datetime | None = await tx.value(NOTICE_RESTORE)
    if restored_at:
        await tx.execute(update(NetworkTable).values(doubts=NetworkTable.doubts + 1, progress={}))
    return restored_at


async def skip_keys(tx: Tx, last_lost_key: int) -> None:
    await tx.execute(SKIP_KEYS, last_lost_key)
