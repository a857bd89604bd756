"""Finds out what unknown transactions did, and books those that need nobody's judgement."""

from croupier.chains.interface import HOT_KEY, Outcome, SentTransaction, Signed, Trace, TxStatus
from croupier.db.database import Sql, Tx
from croupier.payments.custody import Vault
from croupier.payments.payouts.attempts import close_attempts, store_attempt
from croupier.payments.payouts.store import complete, insert_payout
from croupier.payments.tables import Payout, PayoutRequest, Purpose
from croupier.payments.unknown.tables import Unknown

# Where a node no longer has the state to find one, each try is a dozen calls for nothing.
TRACED_A_ROUND = 20

UNTRACED = """
SELECT * FROM unknown_transactions WHERE chain = $1 AND resolution IS NULL AND amount IS NULL
ORDER BY txid IS NULL, random() LIMIT $2
"""
STORE = """
UPDATE unknown_transactions SET (txid, notes, token, source, address, amount, data)
    = ($2, $3, $4, $5, $6, $7, $8) WHERE id = $1
"""
# A sweep waits until its address has an owner, or its deposit would be credited to nobody.
OWN_BUSINESS = """
SELECT * FROM unknown_transactions unknown
WHERE chain = $1 AND resolution IS NULL AND amount IS NOT NULL AND (
    source = address OR amount = 0 AND data IS NULL OR EXISTS (
        SELECT FROM deposit_addresses owned JOIN assets USING (chain)
        WHERE chain = $1 AND user_id IS NOT NULL AND assets.address IS NOT DISTINCT FROM token
        AND (source, unknown.address) IN ((owned.address, $2), ($2, owned.address))
    )
) ORDER BY id FOR UPDATE
"""
UNCLEAR = """
SELECT EXISTS (
    SELECT FROM unknown_transactions WHERE chain = $1 AND resolution IS NULL AND amount IS NULL
)
"""
ASSET = "SELECT id FROM assets WHERE chain = $1 AND address IS NOT DISTINCT FROM $2"
RESOLVE = "UPDATE unknown_transactions SET resolution = $2 WHERE id = $1"
VOID_SCANS = "UPDATE networks SET scans = scans + 1 WHERE chain = $1"


async def trace_unknown(vault: Vault) -> bool:
    """Whether deposits can be scanned: an untraced sweep would hide one."""
    database, name = vault.database, vault.chain.name
    for unknown in await database.all(Unknown, UNTRACED, name, TRACED_A_ROUND):
        if trace := await vault.chain.trace(
            SentTransaction(unknown.sender, unknown.nonce, unknown.txid)
        ):
            await store_trace(database, unknown, trace)
    is_clear = not await database.value(UNCLEAR, name)
    async with database.transaction() as tx:
        await book_own_business(tx, name, vault.signer.address(HOT_KEY))
    return is_clear


async def store_trace(sql: Sql, unknown: Unknown, trace: Trace) -> None:
    moved = (trace.token, trace.source, trace.to, trace.amount, trace.data)
    await sql.execute(STORE, unknown.id, trace.signed.txid, trace.signed.notes, *moved)


async def book_own_business(tx: Tx, chain: str, hot: str) -> None:
    """Sweeps, their gas, and what moved nothing. The deposit scan then takes them into account."""
    await tx.execute(VOID_SCANS, chain)
    for unknown in await tx.all(Unknown, OWN_BUSINESS, chain, hot):
        if not unknown.amount or unknown.source == unknown.address:
            await tx.execute(RESOLVE, unknown.id, "moved nothing")
            continue
        is_sweep = unknown.address == hot
        intent = await intent_of(tx, unknown, Purpose.SWEEP if is_sweep else Purpose.GAS)
        intent.address = str(unknown.source if is_sweep else unknown.address)
        payout = await insert_payout(tx, intent)
        await adopt(tx, unknown, payout)
        await complete(tx, payout, str(unknown.txid))


async def intent_of(sql: Sql, unknown: Unknown, purpose: Purpose) -> PayoutRequest:
    return PayoutRequest(
        purpose=purpose,
        chain=unknown.chain,
        asset_id=await sql.value(ASSET, unknown.chain, unknown.token),
        address=str(unknown.address),
        amount=unknown.amount or 0,
        data=unknown.data,
    )


async def adopt(tx: Tx, unknown: Unknown, payout: Payout) -> None:
    """Makes it the attempt of a locked payout that landed."""
    signed = Signed(str(unknown.txid), b"", unknown.sender, unknown.nonce, unknown.notes)
    await close_attempts(tx, payout.id, Outcome(TxStatus.EXPIRED))
    await store_attempt(tx, payout, signed, "landed")
    await tx.execute(RESOLVE, unknown.id, f"booked as {payout.id}")
