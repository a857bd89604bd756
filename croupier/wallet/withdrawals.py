"""A withdrawal: first an offer, which moves nothing, then a payout on the terms confirmed."""

from pydantic import BaseModel

from croupier.chains.interface import Chain, Quote, Refused, Unreachable
from croupier.games.money import Asset, Units
from croupier.ledger.accounts import available
from croupier.ledger.balances import balance_of
from croupier.ledger.database import Sql, Tx
from croupier.refusal import BadInput, Refusal
from croupier.wallet.chain_tables import Intent, Payout, Purpose
from croupier.wallet.custody import coin_of, token_of
from croupier.wallet.payouts import open_payout

# Another player's address is allowed: what reaches it is that player's deposit.
OURS = """
SELECT 'address_ours' FROM networks WHERE (chain, hot_address) = ($1, $2)
UNION ALL
SELECT CASE WHEN user_id = $3 THEN 'address_own_deposit' ELSE 'address_ours' END
FROM deposit_addresses WHERE (chain, address) = ($1, $2) AND coalesce(user_id, $3) = $3
"""


class Offer(BaseModel):
    chain: str
    asset: Asset
    address: str
    amount: Units
    fee_asset: Asset
    fee: Units  # On top of the amount, and with the rent in it.
    rent: Units
    unused_address: bool


async def _quote(
    sql: Sql, chain: Chain, user_id: int, asset: Asset, typed: str
) -> tuple[str, Quote]:
    try:
        address = chain.parse_address(typed)
        if reason := await sql.value(OURS, chain.name, address, user_id):
            raise BadInput(reason)
        return address, await chain.quote(token_of(asset), address)
    except Refused as refusal:
        raise BadInput(f"address_{refusal.cause}", chain=chain.title, ticker=asset.ticker) from None
    except Unreachable:
        raise Refusal("chain_unreachable", chain=chain.title) from None


async def offer_withdrawal(
    sql: Sql, chain: Chain, user_id: int, asset: Asset, amount: int | None, typed_address: str
) -> Offer:
    """With no `amount`, for all that the player has, less the fee."""
    address, quote = await _quote(sql, chain, user_id, asset, typed_address)
    coin, fee = coin_of(chain), quote.fee + quote.rent
    funds = (await balance_of(sql, user_id, asset)).available
    most = max(0, funds - fee) if asset.id == coin.id else funds
    if amount is not None and amount < quote.minimum:
        raise BadInput("withdrawal_too_small", minimum=asset.show(quote.minimum))
    if most < quote.minimum:
        facts = {"minimum": asset.show(quote.minimum), "fee": coin.show(fee)}
        raise Refusal("withdrawal_nothing", balance=asset.show(funds), **facts)
    if amount is not None and amount > most:
        facts = {"most": asset.show(most), "fee": coin.show(fee)}
        raise Refusal("withdrawal_too_large", balance=asset.show(funds), **facts)
    if (coins := (await balance_of(sql, user_id, coin)).available) < fee:
        raise Refusal("withdrawal_fee_short", fee=coin.show(fee), balance=coin.show(coins))
    return Offer(
        chain=chain.name,
        asset=asset,
        address=address,
        amount=amount or most,
        fee_asset=coin,
        fee=fee,
        rent=quote.rent,
        unused_address=quote.unused,
    )


async def withdraw(tx: Tx, event: str, user_id: int, offer: Offer) -> Payout:
    """Once for each `event`. Raises `InsufficientFunds`, and the transaction must then end."""
    intent = Intent(
        purpose=Purpose.WITHDRAWAL,
        chain=offer.chain,
        asset_id=offer.asset.id,
        address=offer.address,
        amount=offer.amount,
        user_id=user_id,
        fee=offer.fee,
        fee_asset_id=offer.fee_asset.id,
        pay_rent=offer.rent > 0,
    )
    debits = [
        (available(user_id, offer.asset.id), -offer.amount),
        (available(user_id, offer.fee_asset.id), -offer.fee),
    ]
    opened = await open_payout(tx, intent, debits, event)
    return opened or await tx.one(Payout, "SELECT * FROM payouts WHERE event = $1", event)
