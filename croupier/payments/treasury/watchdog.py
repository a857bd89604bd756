"""One round of the watchdog on a chain: solvency, gas, the ceiling, delays, unknown transactions.

A trouble in `reserves` is what pauses an asset's payouts, and clearing it resumes them.
"""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import structlog

from croupier.chains.interface import HOT_KEY, Unreachable
from croupier.db.database import Tx
from croupier.messaging.alerts import alert
from croupier.money.assets import Asset
from croupier.payments.custody import Vault, assets_on, token_of
from croupier.payments.payouts.store import open_payout
from croupier.payments.tables import Purpose
from croupier.payments.treasury.solvency import measure
from croupier.payments.treasury.tables import Reading, Trouble
from croupier.payments.treasury.transfers import own_intent, sweep_for_payouts, threshold
from croupier.payments.unknown.detection import look_for_unknown
from croupier.settings import Settings
from croupier.settings.chains import units_for

log = structlog.get_logger()

GAS_FLOOR = Decimal("0.005")  # In whole coins, where the settings name none.
OVERDUE = timedelta(minutes=15)
REFERENCES_IN_AN_ALERT = 10

SAVE = """
INSERT INTO reserves SELECT * FROM json_populate_record(NULL::reserves, $1)
ON CONFLICT (asset_id) DO UPDATE SET (owed, hot, unswept, cold, trouble, trouble_since, checked_at)
    = (excluded.owed, excluded.hot, excluded.unswept, excluded.cold, excluded.trouble,
        excluded.trouble_since, excluded.checked_at)
"""
# One that is on the chain also gets the time that finality takes.
DRAGGING = """
SELECT id, state FROM payouts WHERE finished_at IS NULL AND purpose = 'withdrawal' AND chain = $1
AND created_at < now() - $2::interval - (state = 'sent')::int * make_interval(secs => $3)
ORDER BY created_at DESC
"""
LEAVING = """
SELECT coalesce(sum(amount), 0) FROM payouts
WHERE finished_at IS NULL AND asset_id = $1 AND purpose <> 'sweep' AND state <> 'parked'
"""


async def keep_watch(vault: Vault) -> None:
    await _report_dragging(vault)
    assets = await assets_on(vault.database, vault.chain)
    await asyncio.gather(*(_watch_asset(vault, asset) for asset in assets))
    with suppress(Unreachable):  # Reported above.
        await vault.verify()
        await look_for_unknown(vault)


async def _report_dragging(vault: Vault) -> None:
    chain = vault.chain
    if late := await vault.database.rows(DRAGGING, chain.name, OVERDUE, chain.finality_seconds):
        named = [f"{row['id']} ({row['state']})" for row in late[:REFERENCES_IN_AN_ALERT]]
        facts = {"count": len(late), "references": "\n".join(named)}
        async with vault.database.transaction() as tx:
            await _alert(tx, vault, "overdue", late[0]["id"], **facts)


async def _watch_asset(vault: Vault, asset: Asset) -> None:
    database = vault.database
    last = await database.first(Reading, "SELECT * FROM reserves WHERE asset_id = $1", asset.id)
    try:
        await vault.verify()
        reading = await _read(vault, asset, last)
        async with database.transaction() as tx:
            await tx.execute(SAVE, reading)
            await _report(tx, vault, asset, reading, last)
        if reading.trouble is Trouble.LOW_GAS:
            await sweep_for_payouts(vault, asset)
        await _keep_under_ceiling(vault, asset)
    except Unreachable as error:
        log.warning("chain unreachable", chain=vault.chain.name, why=str(error))
        if last and datetime.now(UTC) - last.checked_at > OVERDUE:
            async with database.transaction() as tx:
                await _alert(tx, vault, "unchecked", asset.id, ticker=asset.ticker)


async def _read(vault: Vault, asset: Asset, last: Reading | None) -> Reading:
    """Nothing is paused or resumed on one look: a node may lag, or a sweep be counted twice."""
    before = last.trouble if last else None
    addresses = (vault.signer.address(HOT_KEY), vault.cold_address)
    for patience in (0, vault.settings.scan_seconds):
        reading = await measure(vault.database, vault.chain, asset, *addresses, patience)
        reading.trouble = _trouble(vault, asset, reading)
        if reading.trouble is before:
            reading.trouble_since = last.trouble_since if last else None
            return reading
    reading.trouble_since = reading.checked_at if reading.trouble else None
    return reading


def gas_floor(settings: Settings, coin: Asset) -> int:
    return threshold(settings.gas_floors, coin, GAS_FLOOR, GAS_FLOOR)


def _own_gas(reading: Reading) -> int:
    """Fees must never come out of what is owed."""
    return min(reading.hot, reading.surplus)


def _trouble(vault: Vault, asset: Asset, reading: Reading) -> Trouble | None:
    if reading.surplus < 0:
        return Trouble.SHORTFALL
    if asset.address is None and _own_gas(reading) < gas_floor(vault.settings, asset):
        return Trouble.LOW_GAS
    return None


async def _report(
    tx: Tx, vault: Vault, asset: Asset, reading: Reading, last: Reading | None
) -> None:
    if reading.trouble:
        amounts = {
            "owed": reading.owed,
            "held": reading.held,
            "missing": -reading.surplus,
            "gas": _own_gas(reading),
            "floor": gas_floor(vault.settings, asset),
        }
        facts = {name: asset.show(units) for name, units in amounts.items()}
        episode = f"{asset.id}:{reading.trouble_since}"
        await _alert(tx, vault, reading.trouble, episode, ticker=asset.ticker, **facts)
    elif last and last.trouble:
        episode = f"{asset.id}:{last.trouble_since}"
        await _alert(tx, vault, "recovered", episode, ticker=asset.ticker)


async def _alert(tx: Tx, vault: Vault, kind: str, about: str, **facts: object) -> None:
    facts |= {"chain": vault.chain.title, "hot_wallet": vault.signer.address(HOT_KEY)}
    await alert(tx, vault.settings.alert_chats, f"alert.{kind}", about, **facts)


async def _keep_under_ceiling(vault: Vault, asset: Asset) -> None:
    ceiling = units_for(vault.settings.hot_ceilings, asset.ticker, asset.decimals)
    if ceiling is None or (cold := vault.cold_address) is None:
        return
    kept = ceiling if asset.address else max(ceiling, 2 * gas_floor(vault.settings, asset))
    # Read first, so that a payout that lands meanwhile is taken off twice and not never.
    leaving = await vault.database.value(LEAVING, asset.id)
    [hot] = await vault.chain.balances(token_of(asset), [vault.signer.address(HOT_KEY)])
    excess = hot - leaving - kept
    # A transaction for every small deposit would only waste fees.
    if excess > kept // 10:
        async with vault.database.transaction() as tx:
            await open_payout(tx, own_intent(vault, Purpose.COLD, asset, cold, excess))
