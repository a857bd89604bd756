"""Tokens that are not listed, and so never credited: finding them, and sending them back."""

from collections.abc import Mapping

from croupier.chains.interface import Chain, Refused, Token, Unreachable
from croupier.db.database import Sql, Tx
from croupier.ledger.accounts import Kind, available, pooled
from croupier.ledger.postings import InsufficientFunds
from croupier.money.assets import Asset
from croupier.payments.custody import assets_on, coin_of
from croupier.payments.payouts.store import open_payout
from croupier.payments.tables import Payout, PayoutRequest, Purpose
from croupier.payments.treasury.tables import Stray
from croupier.players.policies.deny import is_denied
from croupier.problem import Problem

MOST_DECIMALS = 36

# One return at a time for a player, and none while the player is being rescanned.
LOCK = "SELECT pg_advisory_xact_lock(hashtext('strays:' || $1::bigint))"
ADDRESSES = "SELECT chain, address, since FROM deposit_addresses WHERE user_id = $1"
KNOWN = "SELECT DISTINCT token FROM strays WHERE (chain, address) = ($1, $2)"
RETURNING = """
SELECT token FROM strays JOIN payouts ON payouts.id = payout_id
WHERE (strays.chain, strays.address) = ($1, $2) AND finished_at IS NULL
"""
FORGET = "DELETE FROM strays WHERE (chain, address) = ($1, $2) AND payout_id IS NULL"
RECORD = """
INSERT INTO strays (user_id, chain, address, token, decimals, amount, height)
VALUES ($1, $2, $3, $4, $5, $6, $7)
"""
# One whose token has been listed since is a deposit like any other.
UNRETURNED = """
SELECT * FROM strays WHERE payout_id IS NULL
AND NOT EXISTS (SELECT FROM assets WHERE (chain, address) = (strays.chain, token))
"""
IS_OURS = """
SELECT EXISTS (SELECT FROM deposit_addresses WHERE address = $1)
    OR EXISTS (SELECT FROM networks WHERE hot_address = $1)
"""
ADD_ASSET = """
INSERT INTO assets (id, ticker, decimals, chain, address, enabled)
VALUES ($1, $2, $3, $4, $5, false) ON CONFLICT DO NOTHING
"""


def asset_of(stray: Stray) -> Asset:
    """On a chain of its own name, so that nothing scans it. A token's ticker can lie."""
    chain = f"{stray.chain}:unlisted"
    return Asset(
        id=f"{chain}:{stray.token}",
        ticker=f"{stray.chain}:{stray.token}",
        decimals=stray.decimals,
        chain=chain,
        address=stray.token,
    )


async def list_strays(sql: Sql, user_id: int | None = None) -> list[Stray]:
    """Those that a rescan has found, and that are still to be returned."""
    query = f"{UNRETURNED} AND user_id = coalesce($1, user_id) ORDER BY id"
    return await sql.all(Stray, query, user_id)


async def rescan(
    tx: Tx, chains: Mapping[str, Chain], user_id: int, token: str | None = None
) -> list[Stray]:
    """Reads the player's address on every chain. `token` names one that a chain does not find."""
    await tx.execute(LOCK, user_id)
    named = {name: _spelt_on(chain, token) for name, chain in chains.items()}
    if token and not any(named.values()):
        raise Problem(f"{token[:60]} is not a token's address on any configured chain.")
    for name, address, since in await tx.rows(ADDRESSES, user_id):
        if chain := chains.get(name):
            known = [row[0] for row in await tx.rows(KNOWN, name, address)]
            try:
                await _rescan(tx, chain, user_id, address, since, known + named[name])
            except Unreachable as error:
                raise Problem(f"{chain.title} cannot be read: {error}") from None
    return await list_strays(tx, user_id)


def _spelt_on(chain: Chain, token: str | None) -> list[str]:
    try:
        return [chain.parse_address(token.strip())] if token else []
    except Refused:
        return []


async def _rescan(
    tx: Tx, chain: Chain, user_id: int, address: str, since: int, hints: list[str]
) -> None:
    skipped = {asset.address for asset in await assets_on(tx, chain)}
    skipped |= {row[0] for row in await tx.rows(RETURNING, chain.name, address)}
    held = await chain.tokens_at(address, since, hints)
    height = await chain.height()
    await tx.execute(FORGET, chain.name, address)
    for token, amount in held.items():
        if token.address not in skipped and token.decimals <= MOST_DECIMALS:
            where = (user_id, chain.name, address)
            await tx.execute(RECORD, *where, token.address, token.decimals, amount, height)


async def return_stray(
    tx: Tx, chains: Mapping[str, Chain], stray_id: int, to: str, *, free: bool = False
) -> Payout:
    """Sends it from the deposit address. Its player pays the network fee, unless it is `free`."""
    await tx.execute(LOCK, await tx.value("SELECT user_id FROM strays WHERE id = $1", stray_id))
    stray = await tx.first(Stray, f"{UNRETURNED} AND id = $1", stray_id)
    if stray is None:
        raise Problem(f"There is no stray token {stray_id} to return. Rescan its player.")
    if (chain := chains.get(stray.chain)) is None:
        raise Problem(f"The chain {stray.chain} is not configured.")
    address, fee = await _quote(tx, chain, stray, to)
    asset, coin = asset_of(stray), coin_of(chain)
    await tx.execute(ADD_ASSET, asset.id, asset.ticker, asset.decimals, asset.chain, asset.address)
    intent = PayoutRequest(
        purpose=Purpose.RETURN,
        chain=chain.name,
        asset_id=asset.id,
        address=address,
        source=stray.address,
        amount=stray.amount,
        user_id=stray.user_id,
        fee=0 if free else fee,
        fee_asset_id=coin.id,
        pay_rent=True,
    )
    debits = [
        (pooled(Kind.CUSTODY, asset.id, "deposits"), -stray.amount),
        (available(stray.user_id, coin.id), -intent.fee),
    ]
    try:
        payout = await open_payout(tx, intent, debits, f"stray:{stray.id}")
    except InsufficientFunds as short:
        raise Problem(
            f"The fee is {coin.show(fee)}, and the player has {coin.show(short.balance)}. "
            "They can deposit the rest, or you can waive the fee."
        ) from None
    if payout is None:
        raise Problem(f"Stray token {stray_id} has been returned already.")
    await tx.execute("UPDATE strays SET payout_id = $2 WHERE id = $1", stray.id, payout.id)
    return payout


async def _quote(tx: Tx, chain: Chain, stray: Stray, typed: str) -> tuple[str, int]:
    try:
        address = chain.parse_address(typed.strip())
        if await tx.value(IS_OURS, address):
            raise Problem("That is one of Croupier's own addresses. Give the player's wallet.")
        if await is_denied(tx, address):
            raise Problem("That address is on the deny list.")
        quote = await chain.quote(Token(stray.token, stray.decimals), address)
    except Refused as refusal:
        cause = refusal.cause.replace("_", " ")
        raise Problem(f"It cannot go to that address on {chain.title}: {cause}.") from None
    except Unreachable as error:
        raise Problem(f"{chain.title} cannot be read: {error}") from None
    # A second transaction or signature is the deposit address's.
    return address, 2 * quote.fee + quote.rent
