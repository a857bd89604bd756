"""The payouts that nobody asks for: sweeps, the gas for them, and fee remittances."""

from contextlib import suppress
from decimal import Decimal

from croupier.chains.interface import Refused
from croupier.games.money import Asset
from croupier.ledger.accounts import NOBODY, Account, Kind
from croupier.ledger.database import Sql, Tx
from croupier.wallet.chain_tables import Intent, Purpose
from croupier.wallet.custody import Vault, assets_on, coin_of, token_of
from croupier.wallet.payouts import open_payout

# In whole coins or tokens, where the settings name none for an asset.
SWEEP_COINS, SWEEP_TOKENS = Decimal("0.01"), Decimal(1)
REMIT_COINS, REMIT_TOKENS = Decimal("0.1"), Decimal(100)

UNSWEPT = """
SELECT address, sum(amount), array_agg(key) FROM deposits
WHERE asset_id = $1 AND final AND sweep_id IS NULL GROUP BY address HAVING sum(amount) >= $2
"""
MARK_SWEPT = (
    "UPDATE deposits SET sweep_id = $1 WHERE (asset_id, address) = ($2, $3) AND key = ANY($4)"
)
# One that has just ended may have landed after the hot wallet was looked at.
SWEEPING = """
SELECT EXISTS (
    SELECT FROM payouts WHERE purpose = 'sweep' AND asset_id = $1
    AND (state IN ('queued', 'sent') OR finished_at > now() - interval '3 seconds')
)
"""
ACCRUED = """
SELECT ref, balance FROM accounts WHERE (user_id, kind, asset_id) = (0, $1, $2) AND balance > 0
AND NOT EXISTS (SELECT FROM payouts WHERE lane = $3 AND finished_at IS NULL)
"""


def threshold(given: dict[str, Decimal], asset: Asset, coins: Decimal, tokens: Decimal) -> int:
    whole = given.get(asset.ticker.upper(), tokens if asset.address else coins)
    return max(1, int(whole.scaleb(asset.decimals)))


async def tend_treasury(vault: Vault) -> None:
    settings, chain = vault.settings, vault.chain
    payees = {Purpose.DEVELOPER: chain.developer_address, Purpose.HOUSE: chain.house_address}
    for asset in await assets_on(vault.database, chain):
        sweep_at = threshold(settings.sweep_thresholds, asset, SWEEP_COINS, SWEEP_TOKENS)
        await start_sweeps(vault, asset, sweep_at)
        remit_at = threshold(settings.fee_thresholds, asset, REMIT_COINS, REMIT_TOKENS)
        for purpose, address in payees.items():
            if address:
                await _remit(vault, asset, purpose, chain.parse_address(address), remit_at)


def own_intent(vault: Vault, purpose: Purpose, asset: Asset, address: str, amount: int) -> Intent:
    return Intent(
        purpose=purpose,
        chain=vault.chain.name,
        asset_id=asset.id,
        address=address,
        amount=amount,
        pay_rent=True,
        lane=_lane(purpose, asset, address),
    )


def _lane(purpose: Purpose, asset: Asset, address: str) -> str:
    return f"{purpose}:{asset.id}:{address}"


async def start_sweeps(vault: Vault, asset: Asset, least: int) -> None:
    for address, amount, keys in await vault.database.rows(UNSWEPT, asset.id, least):
        async with vault.database.transaction() as tx:
            if sweep := await open_payout(
                tx, own_intent(vault, Purpose.SWEEP, asset, address, amount)
            ):
                await tx.execute(MARK_SWEPT, sweep.id, asset.id, address, keys)


async def funds_are_coming(sql: Sql, asset_id: str) -> bool:
    return bool(await sql.value(SWEEPING, asset_id))


async def send_gas(tx: Tx, vault: Vault, address: str, amount: int) -> None:
    await open_payout(tx, own_intent(vault, Purpose.GAS, coin_of(vault.chain), address, amount))


async def _remit(vault: Vault, asset: Asset, purpose: Purpose, address: str, least: int) -> None:
    """Sends all that has accrued. The network fee comes out of the operator's float."""
    kind = Kind(purpose)
    shards = await vault.database.rows(ACCRUED, kind, asset.id, _lane(purpose, asset, address))
    total = sum(balance for _, balance in shards)
    if total < least:
        return
    # If the address is refused, the payout is parked with that cause, which alerts the operator.
    with suppress(Refused):
        if total < (await vault.chain.quote(token_of(asset), address)).minimum:
            return
    debits = [(Account(NOBODY, kind, asset.id, ref), -balance) for ref, balance in shards]
    async with vault.database.transaction() as tx:
        await open_payout(tx, own_intent(vault, purpose, asset, address, total), debits)
