"""The payouts that nobody asks for: sweeps, the gas for them, burns and fee remittances."""

from contextlib import suppress
from decimal import Decimal

from croupier.chains.interface import HOT_KEY, Refused
from croupier.db.database import Tx
from croupier.ledger.accounts import NOBODY, Kind
from croupier.ledger.balances import shards_of
from croupier.money.assets import Asset
from croupier.payments.custody import Vault, assets_on, coin_of, token_of
from croupier.payments.deposits.credits import mark_swept, unswept
from croupier.payments.payouts.burns import start_burn
from croupier.payments.payouts.holds import open_payout
from croupier.payments.payouts.store import find_payouts, funds_wanted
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


def own_request(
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
    if not (gathered := await unswept(vault.database, asset.id, least)):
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
        if not (gathered := await unswept(vault.database, asset.id, 1)):
            continue
        least = 1 if asset.address else 2 * await _fee_to_move(vault, asset)
        for address, amount, keys in gathered:
            if amount < least or await funds_wanted(vault.database, asset.id) <= 0:
                break
            await _sweep(vault, asset, address, amount, keys)


async def _sweep(vault: Vault, asset: Asset, address: str, amount: int, keys: list[str]) -> None:
    async with vault.database.transaction() as tx:
        if sweep := await open_payout(
            tx, own_request(vault, Purpose.SWEEP, asset, address, amount)
        ):
            await mark_swept(tx, sweep, keys)


async def send_gas(tx: Tx, vault: Vault, address: str, amount: int) -> None:
    await open_payout(tx, own_request(vault, Purpose.GAS, coin_of(vault.chain), address, amount))


async def _remit(vault: Vault, asset: Asset, purpose: Purpose, address: str, least: int) -> None:
    """Sends all that has accrued. The network fee comes out of the operator's float."""
    shards = await shards_of(vault.database, NOBODY, Kind(purpose), asset.id)
    total, lane = sum(shards.values()), _lane(purpose, asset, address)
    if total < least or await find_payouts(vault.database, lane=lane, finished_at=None):
        return
    # If the address is refused, the payout is parked with that cause, which alerts the operator.
    with suppress(Refused):
        quote = await vault.chain.quote(token_of(asset), address)
        if total < max(quote.minimum, 0 if asset.address else TIMES_THE_FEE * quote.fee):
            return
    debits = [(shard, -balance) for shard, balance in shards.items()]
    async with vault.database.transaction() as tx:
        await open_payout(tx, own_request(vault, purpose, asset, address, total), debits)
