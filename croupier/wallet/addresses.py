"""Deposit addresses. The worker derives them ahead, so the bot hands them out without a key.

A player has one key on all chains. One key is one address on every EVM chain, so what is sent on
the wrong one still reaches the right player.
"""

import asyncio
from collections.abc import Mapping

from croupier.chains.interface import HOT_KEY, Cause, Chain, Refused, Signer
from croupier.ledger.database import Database, Tx
from croupier.refusal import Refusal

# Deriving is slow, and a chain that is added later needs a key for every player.
KEYS_A_ROUND = 500

LOCK = "SELECT pg_advisory_xact_lock(hashtext('deposit_addresses'))"
LAST_KEYS = """
SELECT coalesce(max(key) FILTER (WHERE chain = $1), $2),
    coalesce(max(key) FILTER (WHERE user_id IS NOT NULL), $2)
FROM deposit_addresses
"""
ADD = """
INSERT INTO deposit_addresses (chain, since, key, address, user_id)
SELECT $1, $2, key, address, user_id FROM unnest($3::int[], $4::text[]) new (key, address)
LEFT JOIN (SELECT DISTINCT key, user_id FROM deposit_addresses) known USING (key)
ON CONFLICT DO NOTHING
"""
CLAIM = """
UPDATE deposit_addresses SET user_id = $1
WHERE key = (SELECT min(key) FROM deposit_addresses WHERE user_id IS NULL)
AND NOT EXISTS (SELECT FROM deposit_addresses WHERE user_id = $1)
"""
OWN = "SELECT address FROM deposit_addresses WHERE chain = $1 AND user_id = $2"


async def fill_pool(database: Database, chain: Chain, signer: Signer, size: int) -> None:
    [(derived, claimed)] = await database.rows(LAST_KEYS, chain.name, HOT_KEY)
    if keys := list(range(derived + 1, claimed + size + 1)[:KEYS_A_ROUND]):
        addresses = await asyncio.to_thread(lambda: [signer.address(key) for key in keys])
        since = await chain.height()
        async with database.transaction() as tx:
            await tx.execute(LOCK)
            await tx.execute(ADD, chain.name, since, keys, addresses)


async def deposit_address(tx: Tx, chain: Chain, user_id: int) -> str:
    """The player's address on that chain, the same for ever."""
    if not (address := await tx.value(OWN, chain.name, user_id)):
        await tx.execute(LOCK)
        await tx.execute(CLAIM, user_id)
        address = await tx.value(OWN, chain.name, user_id)
    if address is None:
        raise Refusal("no_address_ready", chain=chain.title)
    return str(address)


def chains_for(chains: Mapping[str, Chain], address: str) -> list[Chain]:
    """Those on which it is an address or a mistyped one, or else all."""

    def fits(chain: Chain) -> bool:
        try:
            chain.parse_address(address)
        except Refused as refusal:
            return refusal.cause not in (Cause.OTHER_CHAIN, Cause.NOT_AN_ADDRESS)
        return True

    return [chain for chain in chains.values() if fits(chain)] or list(chains.values())
