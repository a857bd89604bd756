"""The payouts that nobody asks for: sweeps, the gas for them, burns and fee remittances."""

from contextlib import suppress
from decimal import Decimal

from croupier.chains.interface import HOT_KEY, Refused
from croupier.db.database import Sql, Tx
from croupier.ledger.accounts import NOBODY, Account, Kind
from croupier.money.assets import Asset
from croupier.payments.custody import Vault, assets_on, coin_of, token_of
from croupier.payments.payouts.burns import start_burn
from croupier.payments.payouts.store import open_payout
from croupier.payments.tables import PayoutRequest, Purpose
from croupier.settings.chains import units_for

# In whole coins or tokens, where the settings name none for an asset.
SWEEP_COINS, SWEEP_TOKENS = Decimal("0.01"), Decimal(1)
REMIT_COINS, REMIT_TOKENS = Decimal("0.1"), Decimal(100)
# A sweep or a remittance of the coin waits until it moves this many times its fee.
TIMES_THE_FEE = 20
# A token's worth is not known. So where moving it costs more coins than this, it has no default
# threshold, and is swept only when a payout needs it.
TRIFLE = Decimal("0.0001")

UNSWEPT = """
SELECT address, sum(amount), array_agg(key) FROM deposits
WHERE asset_id = $1 AND final AND sweep_id IS NULL GROUP BY address HAVING sum(amount) >= $2
ORDER BY 2 DESC
"""
# What unsigned payouts need of an asset, less what sweeps are already bringing.
WANTED = """
SELECT coalesce(sum(CASE
    WHEN purpose = 'sweep' THEN -amount * (asset_id = $1)::int
    WHEN state <> 'sent' THEN amount * (asset_id = $1)::int + fee * (fee_asset_id = $1 IS TRUE)::int
END), 0) FROM payouts WHERE finished_at IS NULL AND state IN ('queued', 'sent', 'waiting')
"""
MARK_SWEPT = (
    "UPDATE deposits SET sweep_id = $1 WHERE (asset_id, address) = ($2, $3) AND key = ANY($4)"
)
# One that has just ended may have landed after the hot wallet was looked at.
SWEEPING = """
SELECT EXISTS (
    SELECT FROM payouts WHERE purpose = 'sweep' AND asset_id = $1
    AND (finished_at IS NULL AND (state IN ('queued', 'sent') OR cause = 'gas')
        OR finished_at > now() - interval '3 seconds')
)
"""
ACCRUED = """
SELECT ref, balance FROM accounts WHERE (user_id, kind, asset_id) = (0, $1, $2) AND balance > 0
AND NOT EXISTS (SELECT FROM payouts WHERE lane = $3 AND finished_at IS NULL)
"""


def threshold(given: dict[str, Decimal], asset: Asset, coins: Decimal, tokens: Decimal) -> int:
    usual = int((tokens if asset.address else coins).scaleb(asset.decimals))
    return units_for(given, asset.ticker, asset.decimals) or max(1, usual)


async def _fee_to_move(vault: Vault, asset: Asset) -> int:
    """In the chain's coin. A move that would be refused is left to its payout, which is parked."""
    try:
        return (await vault.chain.quote(token_of(asset), vault.signer.address(HOT_KEY))).fee
    except Refused:
        return 0


async def _is_costly(vault: Vault, token: Asset) -> bool:
    return await _fee_to_move(vault, token) > TRIFLE.scaleb(vault.chain.coin.decimals)


async def tend_treasury(vault: Vault) -> None:
    settings, chain = vault.settings, vault.chain
    payees = {Purpose.DEVELOPER: chain.developer_address, Purpose.HOUSE: chain.house_address}
    for asset in await assets_on(vault.database, chain):
        await _sweep_what_has_gathered(vault, asset)
        await start_burn(vault, asset)
        remit_at = threshold(settings.fee_thresholds, asset, REMIT_COINS, REMIT_TOKENS)
        for purpose, address in payees.items():
            if address:
                await _remit(vault, asset, purpose, chain.parse_address(address), remit_at)


def own_intent(
    vault: Vault, purpose: Purpose, asset: Asset, address: str, amount: int
) -> PayoutRequest:
    return PayoutRequest(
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


async def _sweep_what_has_gathered(vault: Vault, asset: Asset) -> None:
    given = vault.settings.sweep_thresholds
    least = threshold(given, asset, SWEEP_COINS, SWEEP_TOKENS)
    if not (gathered := await vault.database.rows(UNSWEPT, asset.id, least)):
        return
    if asset.address is None:
        least = TIMES_THE_FEE * await _fee_to_move(vault, asset)
    elif asset.ticker.upper() not in given and await _is_costly(vault, asset):
        return
    for address, amount, keys in gathered:
        if amount >= least:
            await _sweep(vault, asset, address, amount, keys)


async def sweep_for_payouts(vault: Vault, short: Asset) -> None:
    """Fetches what payouts need of an asset and of the coin, from as few addresses as it can."""
    for asset in {each.id: each for each in (short, coin_of(vault.chain))}.values():
        if not (gathered := await vault.database.rows(UNSWEPT, asset.id, 1)):
            continue
        least = 1 if asset.address else 2 * await _fee_to_move(vault, asset)
        for address, amount, keys in gathered:
            if amount < least or await vault.database.value(WANTED, asset.id) <= 0:
                break
            await _sweep(vault, asset, address, amount, keys)


async def _sweep(vault: Vault, asset: Asset, address: str, amount: int, keys: list[str]) -> None:
    async with vault.database.transaction() as tx:
        if sweep := await open_payout(tx, own_intent(vault, Purpose.SWEEP, asset, address, amount)):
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
        quote = await vault.chain.quote(token_of(asset), address)
        if total < max(quote.minimum, 0 if asset.address else TIMES_THE_FEE * quote.fee):
            return
    debits = [(Account(NOBODY, kind, asset.id, ref), -balance) for ref, balance in shards]
    async with vault.database.transaction() as tx:
        await open_payout(tx, own_intent(vault, purpose, asset, address, total), debits)
