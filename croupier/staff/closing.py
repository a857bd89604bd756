"""Pays whole balances to saved addresses, for when the players can no longer ask."""

import secrets
from collections.abc import Mapping

from croupier.chains.interface import Chain
from croupier.db.database import Tx
from croupier.payments.joins import Claim
from croupier.payments.payouts.clearance import waive_limits
from croupier.payments.payouts.withdrawals import Offer, carry_out, flat_fee_of, offer_withdrawal
from croupier.players.policies import Act, check_policies
from croupier.refusal import Refusal
from croupier.settings import Settings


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
