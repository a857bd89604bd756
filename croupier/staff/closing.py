"""Pays whole balances to saved addresses, for when the players can no longer ask."""

import secrets
from collections.abc import Mapping

from pydantic import BaseModel

from croupier.chains.interface import Chain
from croupier.db.database import Sql, Tx
from croupier.money.assets import Asset
from croupier.payments.payouts.clearance import waive_limits
from croupier.payments.payouts.withdrawals import Offer, carry_out, flat_fee_of, offer_withdrawal
from croupier.players.policies import Act, check_policies
from croupier.refusal import Refusal
from croupier.settings import Settings

# Tokens come first, because their fees are paid from the coin.
CLAIMS = """
SELECT accounts.user_id, to_json(assets) AS asset, balance, saved.address
FROM accounts JOIN assets ON assets.id = asset_id
LEFT JOIN saved_wallets saved ON (saved.user_id, saved.chain) = (accounts.user_id, assets.chain)
WHERE kind = 'available' AND balance > 0 AND assets.chain IS NOT NULL
ORDER BY accounts.user_id, assets.address NULLS LAST, assets.id
"""


class Claim(BaseModel):
    user_id: int
    asset: Asset
    balance: int
    address: str | None


async def open_claims(sql: Sql) -> list[Claim]:
    """Every balance of real money, by player."""
    return await sql.all(Claim, CLAIMS)


async def offer_for(
    tx: Tx, settings: Settings, chains: Mapping[str, Chain], claim: Claim, *, free: bool
) -> Offer:
    """It moves nothing. The float pays a token's fee if it is `free`. Raises `Refusal`."""
    asset, chain = claim.asset, chains.get(claim.asset.chain or "")
    if chain is None:
        raise Refusal("chain_off", ticker=asset.ticker)
    if claim.address is None:
        raise Refusal("no_saved_address", chain=chain.title)
    await check_policies(tx, settings, claim.user_id, Act.WITHDRAWAL, asset, address=claim.address)
    flat_fee = 0 if free else flat_fee_of(settings, asset)
    return await offer_withdrawal(tx, chain, claim.user_id, asset, None, claim.address, flat_fee)


async def pay_claim(tx: Tx, claim: Claim, offer: Offer) -> None:
    if payout := await carry_out(tx, f"closing:{secrets.token_hex(8)}", claim.user_id, offer):
        # The operator has asked for it, so it needs no second look.
        await waive_limits(tx, payout.id)
