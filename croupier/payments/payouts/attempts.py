"""Attempts: a payout's signed transactions. Change them only under the payout's row lock."""

from collections.abc import Sequence

from croupier.chains.interface import Cause, Outcome, Refused, Signed, TxStatus, UnsignedTransaction
from croupier.db.database import Sql, Tx
from croupier.payments.tables import Payout, Purpose

WATCHED = """
SELECT txid, raw, sender, nonce, notes FROM attempts
WHERE payout_id = $1 AND state IN ('live', 'replaced') ORDER BY id
"""
NEXT_NONCE = "SELECT greatest(max(nonce) + 1, $3) FROM attempts WHERE chain = $1 AND sender = $2"
UNMINED = """
SELECT coalesce(sum(amount + fee * (asset_id = payouts.chain)::int), 0)
FROM attempts JOIN payouts ON payouts.id = payout_id
WHERE (attempts.chain, sender, attempts.state, asset_id) = ($1, $2, 'live', $4) AND nonce >= $3
"""
REPLACE = "UPDATE attempts SET state = 'replaced' WHERE payout_id = $1 AND state = 'live'"
INSERT = """
INSERT INTO attempts (payout_id, chain, txid, raw, sender, nonce, notes, unscanned, state)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
"""
BURY = """
UPDATE attempts SET state = 'dead', unscanned = false
WHERE payout_id = $1 AND state IN ('live', 'replaced') AND txid IS DISTINCT FROM $2
"""
MARK = "UPDATE attempts SET state = $3 WHERE payout_id = $1 AND txid = $2"
FAILURES = "SELECT count(*) FROM attempts WHERE payout_id = $1 AND state = 'failed'"


async def watched_attempts(sql: Sql, payout_id: str) -> list[Signed]:
    """Those that may yet land, oldest first."""
    return [Signed(*row) for row in await sql.rows(WATCHED, payout_id)]


async def add_attempt(
    tx: Tx, payout: Payout, draft: UnsignedTransaction, replaces: Sequence[Signed]
) -> Signed:
    if replaces:
        await tx.execute(REPLACE, payout.id)
    signed = draft.sign(replaces[-1].nonce if replaces else await _next_nonce(tx, payout, draft))
    await store_attempt(tx, payout, signed, "live")
    return signed


async def store_attempt(tx: Tx, payout: Payout, signed: Signed, state: str) -> None:
    transaction = (signed.txid, signed.raw, signed.sender, signed.nonce, signed.notes)
    # A return touches a listed balance only where its deposit address pays the gas.
    unscanned = payout.purpose in (Purpose.SWEEP, Purpose.GAS) or signed.sender == payout.source
    await tx.execute(INSERT, payout.id, payout.chain, *transaction, unscanned, state)


async def _next_nonce(tx: Tx, payout: Payout, draft: UnsignedTransaction) -> int | None:
    if draft.least_nonce is None:
        return None
    lock = f"nonce:{payout.chain}:{draft.sender}"
    await tx.execute("SELECT pg_advisory_xact_lock(hashtext($1))", lock)
    place = (payout.chain, draft.sender, draft.least_nonce)
    # One that cannot be paid when its turn comes would hold up every later nonce.
    if draft.spare is not None and await tx.value(UNMINED, *place, payout.asset_id) > draft.spare:
        raise Refused(Cause.NO_FUNDS, "what it holds is promised to payouts already sent")
    return int(await tx.value(NEXT_NONCE, *place))


async def close_attempts(tx: Tx, payout_id: str, outcome: Outcome) -> None:
    """For an outcome that is done, failed or expired."""
    await tx.execute(BURY, payout_id, outcome.txid)
    state = "landed" if outcome.status is TxStatus.DONE else "failed"
    await tx.execute(MARK, payout_id, outcome.txid, state)


async def failed_attempts(sql: Sql, payout_id: str) -> int:
    return int(await sql.value(FAILURES, payout_id))
