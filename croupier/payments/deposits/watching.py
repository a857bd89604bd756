"""Which addresses a scan reads. Every call costs money, and most addresses are quiet for months.

Money is expected at some, and every scan reads those. Active players' come next. All the others
take their turn in a slow pass, whose place is stored with each scan, so a crash skips none.
"""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlmodel import func

from croupier.db.database import Sql, Tx
from croupier.db.statements import upsert
from croupier.payments.joins import (
    active_addresses,
    awaited_addresses,
    count_owned_addresses,
    owned_addresses_after,
)
from croupier.payments.tables import CloseWatchTable, NetworkTable, ScanProgress
from croupier.settings import Settings

AWAITED_FOR = timedelta(hours=1)
ACTIVE_FOR = timedelta(minutes=30)
# Where active players' balances take more calls than this, each scan reads half of them.
ACTIVE_CALLS = 4
LEAST_PAGE = 200


@dataclass(frozen=True)
class Choice:
    addresses: set[str]
    progress: ScanProgress  # To be stored with the scan.


async def watch_closely(tx: Tx, user_id: int) -> None:
    """For the next hour, every scan reads all of the player's addresses."""
    await tx.execute(upsert(CloseWatchTable, user_id=user_id, until=func.now() + AWAITED_FOR))


async def choose_addresses(
    sql: Sql, settings: Settings, network: NetworkTable, addresses_a_call: float, turn: int
) -> Choice:
    """`turn` counts the caller's scans."""
    before = ScanProgress.model_validate(network.progress)
    awaited = {*await awaited_addresses(sql, network.chain), *before.unfinished}
    active = await active_addresses(sql, network.chain, ACTIVE_FOR)
    if len(active) > ACTIVE_CALLS * addresses_a_call:
        active = active[turn % 2 :: 2]
    page, progress = await _next_page(sql, settings, network.chain, before)
    return Choice({*awaited, *active, *page}, progress)


async def _next_page(
    sql: Sql, settings: Settings, chain: str, before: ScanProgress
) -> tuple[list[str], ScanProgress]:
    now, began_at, key = datetime.now(UTC), before.pass_began_at, before.pass_key
    if key is None:
        if began_at and (now - began_at).total_seconds() < settings.slow_scan_seconds:
            return [], before
        began_at, key = now, 0
    # A pass takes at most half of its period, which leaves room for slow scans.
    share = min(1, 2 * settings.scan_seconds / settings.slow_scan_seconds)
    size = max(LEAST_PAGE, math.ceil(share * await count_owned_addresses(sql, chain)))
    page = await owned_addresses_after(sql, chain, key, size + 1)
    key = page[size - 1][0] if len(page) > size else None
    return [at for _, at in page[:size]], ScanProgress(pass_began_at=began_at, pass_key=key)
