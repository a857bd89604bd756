"""Deposit addresses. The worker derives them ahead, so the bot hands them out without a key.

A player has one key on all chains. One key is one address on every EVM chain, so what is sent on
the wrong one still reaches the right player.
"""

from croupier.chains.interface import HOT_KEY, Chain, Signer
from croupier.ledger.database import Database, Tx
from croupier.refusal import Refusal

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
    if keys := list(range(derived + 1, claimed + size + 1)):
        addresses, since = [signer.address(key) for key in keys], await chain.height()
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
