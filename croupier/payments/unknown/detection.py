"""Notices transactions that our keys signed and the database does not know.

Each of ours is stored before it is broadcast, and the database is read after the chain. So one
that is missing means that the database has gone back in time, or that somebody else has the key.
"""

import time
from collections.abc import Sequence
from functools import partial

from croupier.chains.interface import HOT_KEY, SentTransaction
from croupier.db.database import Sql, Tx
from croupier.messaging.alerts import alert
from croupier.payments.custody import Vault

FIRST_OPEN = "SELECT min(id) FROM unknown_transactions WHERE chain = $1 AND resolution IS NULL"
UNCOMPARED = """
SELECT doubts > doubts_settled OR place <> present_place() FROM networks, origin WHERE chain = $1
"""
KNOWN = """
SELECT sent.* FROM unnest($2::text[], $3::bigint[], $4::text[]) sent (sender, nonce, txid)
WHERE EXISTS (SELECT FROM attempts WHERE chain = $1 AND txid = sent.txid)
OR EXISTS (SELECT FROM attempts WHERE chain = $1 AND sender = sent.sender AND nonce = sent.nonce)
"""
NOTE = """
INSERT INTO unknown_transactions (chain, sender, nonce, txid)
SELECT $1, * FROM unnest($2::text[], $3::bigint[], $4::text[]) ON CONFLICT DO NOTHING RETURNING id
"""
PLACE = """
SELECT surveyed, doubts, doubts > doubts_settled AS in_doubt FROM networks WHERE chain = $1
"""
MOVE_ON = """
UPDATE networks SET surveyed = greatest(surveyed, $2), doubts_settled = greatest(doubts_settled, $3)
WHERE chain = $1 AND (surveyed < $2 OR doubts_settled < $3)
"""
# It also voids any deposit scan that is under way.
DOUBT = "UPDATE networks SET doubts = doubts + 1, scans = scans + 1 WHERE chain = $1"
DEPOSIT_ADDRESSES = "SELECT address FROM deposit_addresses WHERE chain = $1 ORDER BY key"
# One that staff dismissed while it was pending has landed after all.
REOPEN = """
UPDATE unknown_transactions SET resolution = NULL
WHERE (chain, sender, nonce) = ($1, $2, $3) AND amount IS NULL
"""


async def has_unknown(sql: Sql, chain: str) -> bool:
    return bool(await sql.value(FIRST_OPEN, chain))


async def may_have_unknown(sql: Sql, chain: str) -> bool:
    """Also from a restore until the worker has compared the books with the chain."""
    return bool(await sql.value(UNCOMPARED, chain)) or await has_unknown(sql, chain)


async def look_for_unknown(vault: Vault) -> None:
    """Those who ask at the same time share one look, which begins after they asked."""
    asked_at = time.monotonic()
    async with vault.auditing:
        if (vault.audited_at or 0) < asked_at:
            began_at = time.monotonic()
            while await _audit(vault):
                pass
            vault.audited_at = began_at


async def look_if_rescan_due(vault: Vault) -> None:
    """At the worker's start, and after a restore."""
    [(*_, in_doubt)] = await vault.database.rows(PLACE, vault.chain.name)
    if in_doubt or vault.audited_at is None:
        await look_for_unknown(vault)


async def _audit(vault: Vault) -> bool:
    """Whether to look again. Deposit addresses can cost a call each, so they wait for a doubt."""
    database, name = vault.database, vault.chain.name
    [(since, doubts, in_doubt)] = await database.rows(PLACE, name)
    others = [row[0] for row in await database.rows(DEPOSIT_ADDRESSES, name)] if in_doubt else []
    known = partial(_known, database, name)
    audit_signed = await vault.chain.audit_signed(
        vault.signer.address(HOT_KEY), others, since, known
    )
    async with database.transaction() as tx:
        await tx.execute(MOVE_ON, name, audit_signed.since, doubts * audit_signed.complete)
        return await _note(tx, vault, audit_signed.unknown) or not audit_signed.complete


async def _known(sql: Sql, chain: str, listed: Sequence[SentTransaction]) -> set[SentTransaction]:
    rows = await sql.rows(KNOWN, chain, *zip(*listed, strict=True)) if listed else []
    return {SentTransaction(*row) for row in rows}


async def note_taken_nonce(tx: Tx, vault: Vault, sender: str, nonce: int) -> None:
    """What took it may be the same payout, signed again after the backup with a higher fee."""
    await _note(tx, vault, [SentTransaction(sender, nonce, None)])
    await tx.execute(REOPEN, vault.chain.name, sender, nonce)


async def _note(tx: Tx, vault: Vault, found: Sequence[SentTransaction]) -> bool:
    chain = vault.chain
    if not found or not (new := await tx.rows(NOTE, chain.name, *zip(*found, strict=True))):
        return False
    await tx.execute(DOUBT, chain.name)
    facts = {"chain": chain.title, "count": len(new)}
    episode = f"{await tx.value(FIRST_OPEN, chain.name)}"
    await alert(tx, vault.settings.alert_chats, "alert.unknown_transactions", episode, **facts)
    return True
