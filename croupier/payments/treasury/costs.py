"""Whether a move that the float pays for is worth its network fee."""

import time

from croupier.chains.interface import HOT_KEY, Quote, Refused
from croupier.ledger.assets import asset_by_id
from croupier.money.assets import Asset
from croupier.money.worth import in_units_of
from croupier.payments.custody import Vault, token_of

# A move waits until it carries this many times its cost, or fewer if a payout waits for it.
TIMES_THE_COST, TIMES_THE_COST_IF_NEEDED = 20, 5
# A sweep's cost, in plain transfers. It takes a second signature, or gas sent ahead with a margin.
COIN_SWEEP, TOKEN_SWEEP = 2, 3
# What is too small to move is not quoted again for so many scans.
SCANS_A_QUOTE_LASTS = 120


def sweep_cost(asset: Asset) -> int:
    return TOKEN_SWEEP if asset.address else COIN_SWEEP


async def least_worth_moving(
    vault: Vault, asset: Asset, largest: int, times: int, to: str | None = None
) -> int | None:
    """The amount that is worth `times` a transfer, or None for want of a worth.

    Without `to` it is a transfer to the hot wallet. `largest` is the most that the caller would
    move: an old quote can hold that back, and only a new one can let it go.
    """
    coin = await asset_by_id(vault.database, vault.chain.name)
    if in_units_of(asset, coin, 1) is None:
        return None

    def least(quote: Quote) -> int:
        # The hot wallet's own token account is opened once, and stays ours.
        cost = in_units_of(asset, coin, times * (quote.fee + (quote.rent if to else 0)))
        return max(cost or 0, quote.minimum if to else 1)

    address, now = to or vault.signer.address(HOT_KEY), time.monotonic()
    if last := vault.quotes.get((asset.id, address)):
        is_recent = now - last[0] < SCANS_A_QUOTE_LASTS * vault.settings.scan_seconds
        if is_recent and largest < least(last[1]):
            return least(last[1])
    try:
        quote = await vault.chain.quote(token_of(asset), address)
    except Refused:
        return 1  # Its payout is parked with that cause, which alerts the operator.
    vault.quotes[asset.id, address] = now, quote
    return least(quote)
