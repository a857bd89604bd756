"""Payouts: the rows that authorise a payment, and the money that is held for them."""

import secrets
from collections.abc import Iterable

from croupier.db.database import Sql, Tx
from croupier.ledger.accounts import NOBODY, Account, Kind, available, pooled
from croupier.ledger.assets import asset_by_id
from croupier.ledger.postings import Leg, post
from croupier.messaging.outbox import tell
from croupier.payments.payouts.states import Transition, change_state
from croupier.payments.tables import Payout, PayoutRequest, Purpose
from croupier.temporal.signals import PendingSignal, queue_signal

WORKFLOW = "Payout"
# These move money between our own addresses, so the ledger has no part in them.
INTERNAL = (Purpose.SWEEP, Purpose.GAS, Purpose.COLD)
_REFERENCE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

INSERT = """
INSERT INTO payouts (id, event, state, purpose, chain, asset_id, address, amount, user_id, fee,
    fee_asset_id, pay_rent, lane, source, gas, data)
SELECT $1, $2, 'queued', purpose, chain, asset_id, address, amount, user_id, fee,
    fee_asset_id, pay_rent, lane, source, gas, data
FROM json_populate_record(NULL::payouts, $3) ON CONFLICT DO NOTHING RETURNING *
"""
OPENING = """
SELECT user_id, accounts.kind, asset_id, accounts.ref, amount
FROM postings JOIN entries ON posting_id = postings.id JOIN accounts ON accounts.id = account_id
WHERE key = $1
"""
AUDIT = (
    """
    WITH parts AS (
        SELECT id AS ref, coalesce(user_id, 0) AS user_id, part.* FROM payouts,
            LATERAL (VALUES (asset_id, amount), (fee_asset_id, fee)) part (asset_id, amount)
        WHERE finished_at IS NULL AND purpose NOT IN ('sweep', 'gas', 'cold')
        AND part.amount > 0
    ), owed AS (SELECT ref, user_id, asset_id, sum(amount) AS amount FROM parts GROUP BY 1, 2, 3),
    held AS (SELECT * FROM accounts WHERE kind = 'withdrawal' AND balance <> 0)
    SELECT format('payout %s needs %s %s from %s, but %s is held for it',
        ref, coalesce(amount, 0), asset_id, user_id, coalesce(balance, 0))
    FROM owed FULL JOIN held USING (ref, user_id, asset_id)
    WHERE coalesce(amount, 0) <> coalesce(balance, 0)
    """,
    """
    SELECT format('payout %s is %s, but has %s attempt that landed',
        payouts.id, payouts.state, CASE WHEN attempts.id IS NULL THEN 'no' ELSE 'an' END)
    FROM payouts LEFT JOIN attempts ON payout_id = payouts.id AND attempts.state = 'landed'
    WHERE (payouts.state = 'done') <> (attempts.id IS NOT NULL)
    """,
    """
    SELECT format('payout %s is refunded, but %s may still land', payouts.id, attempts.txid)
    FROM payouts JOIN attempts ON payout_id = payouts.id
    WHERE payouts.state = 'refunded' AND attempts.state IN ('live', 'replaced')
    """,
    """
    SELECT format('the deposit %s of %s %s to %s was credited as %s',
        deposits.key, deposits.amount, asset_id, address, coalesce(entries.amount, 0))
    FROM deposits
    LEFT JOIN postings ON postings.key = concat_ws(':', 'deposit', asset_id, address, deposits.key)
    LEFT JOIN entries ON posting_id = postings.id AND entries.amount > 0
    WHERE final AND deposits.amount <> coalesce(entries.amount, 0)
    """,
)


def pending_signal(payout_id: str) -> PendingSignal:
    return PendingSignal(WORKFLOW, f"payout-{payout_id}", payout_id)


def _held(payout: Payout) -> list[Leg]:
    parts = ((payout.asset_id, payout.amount), (payout.fee_asset_id, payout.fee))
    return [
        (Account(payout.user_id or NOBODY, Kind.WITHDRAWAL, asset_id, payout.id), amount)
        for asset_id, amount in parts
        if asset_id and amount and payout.purpose not in INTERNAL
    ]


def _new_id(intent: PayoutRequest) -> str:
    reference = "".join(secrets.choice(_REFERENCE_LETTERS) for _ in range(10))
    return f"{intent.purpose[0].upper()}-{reference}"


async def insert_payout(tx: Tx, intent: PayoutRequest) -> Payout:
    """For what has already been paid: it holds no money, and gets no workflow."""
    return await tx.one(Payout, INSERT, _new_id(intent), None, intent)


async def open_payout(
    tx: Tx, intent: PayoutRequest, paid_from: Iterable[Leg] = (), event: str | None = None
) -> Payout | None:
    """Holds the money and starts the workflow. None if `event` or the lane already has a payout.

    `paid_from` are the debits that cover the amount and the fee. If they raise
    `InsufficientFunds`, the transaction must be rolled back.
    """
    payout = await tx.first(Payout, INSERT, _new_id(intent), event, intent)
    if payout:
        if held := _held(payout):
            await post(tx, f"payout:{payout.id}", intent.purpose, [*paid_from, *held], payout.id)
        await queue_signal(tx, pending_signal(payout.id))
    return payout


async def payout_by_id(sql: Sql, payout_id: str, *, lock: bool = False) -> Payout | None:
    query = "SELECT * FROM payouts WHERE id = $1" + " FOR NO KEY UPDATE" * lock
    return await sql.first(Payout, query, payout_id)


async def complete(tx: Tx, payout: Payout, txid: str) -> None:
    """The money has left. Whatever else ends a payout must post under the same key."""
    await change_state(tx, payout.id, Transition.COMPLETE, txid=txid)
    if held := _held(payout):
        spent = [
            (pooled(Kind.CUSTODY, payout.asset_id, "paid"), payout.amount),
            *_fee_spent(payout),
        ]
        legs = [*((account, -amount) for account, amount in held), *spent]
        await post(tx, f"payout:{payout.id}:end", "paid", legs, payout.id)


def _fee_spent(payout: Payout) -> list[Leg]:
    """A fee in the chain's coin refills the float. A flat fee in a token is the house's."""
    if payout.fee_asset_id is None:
        return []
    kind = Kind.CUSTODY if payout.fee_asset_id == payout.chain else Kind.HOUSE
    return [(pooled(kind, payout.fee_asset_id, "paid"), payout.fee)]


async def drop_call(tx: Tx, payout: Payout, txid: str | None, cause: str) -> None:
    """Only when no attempt can land. The fee goes back too, unless `txid` has spent it."""
    await change_state(tx, payout.id, Transition.DROP, cause, txid=txid)
    if payout.user_id and (held := _held(payout)):
        returned = payout.amount + (0 if txid else payout.fee)
        legs = [
            *((account, -amount) for account, amount in held),
            (available(payout.user_id, payout.asset_id), returned),
            *(_fee_spent(payout) if txid else []),
        ]
        await post(tx, f"payout:{payout.id}:end", "call_returned", legs, payout.id)


async def give_back(tx: Tx, payout: Payout, cause: str) -> None:
    """Undoes the hold on a locked payout, of which no attempt can ever land."""
    await change_state(tx, payout.id, Transition.REFUND, cause)
    opening = await tx.rows(OPENING, f"payout:{payout.id}")
    if legs := [(Account(*account), -amount) for *account, amount in opening]:
        await post(tx, f"payout:{payout.id}:end", "given_back", legs, payout.id)
    if payout.user_id:
        kind = "not_returned" if payout.purpose is Purpose.RETURN else cause
        amount = (await asset_by_id(tx, payout.asset_id)).show(payout.amount)
        await tell(tx, payout.user_id, f"withdrawal.{kind}", reference=payout.id, amount=amount)


async def unfinished_payouts(sql: Sql) -> list[PendingSignal]:
    return [
        pending_signal(row[0])
        for row in await sql.rows("SELECT id FROM payouts WHERE finished_at IS NULL")
    ]


async def audit_payouts(sql: Sql) -> list[str]:
    return [row[0] for check in AUDIT for row in await sql.rows(check)]
