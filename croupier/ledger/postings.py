"""The only way that money moves."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from croupier.ledger.accounts import Account, Kind
from croupier.ledger.database import Tx

Leg = tuple[Account, int]

# The no-op update takes the row's lock and returns its latest balance.
LOCK = """
INSERT INTO accounts (user_id, kind, asset_id, ref)
SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[])
ON CONFLICT (user_id, kind, asset_id, ref) DO UPDATE SET balance = accounts.balance
RETURNING id, balance
"""
WRITE = """
WITH posting AS (
    INSERT INTO postings (key, kind, ref, fingerprint) VALUES ($1, $2, $3, $4)
    ON CONFLICT (key) DO NOTHING RETURNING id
), moved AS (
    UPDATE accounts SET balance = balance + ($6::numeric[])[array_position($5::bigint[], id)]
    WHERE id = ANY($5) AND EXISTS (SELECT FROM posting) RETURNING id, balance
)
INSERT INTO entries (account_id, posting_id, amount, balance_after)
SELECT moved.id, posting.id, ($6)[array_position($5, moved.id)], moved.balance FROM moved, posting
RETURNING posting_id
"""
EARLIER = """
SELECT fingerprint, account_id, balance_after
FROM postings JOIN entries ON posting_id = postings.id WHERE key = $1
"""


class InsufficientFunds(Exception):
    """Nothing was moved, and the transaction can go on."""

    def __init__(self, account: Account, balance: int, needed: int) -> None:
        super().__init__(f"{account} is {needed - balance} short")
        self.account = account
        self.balance = balance
        self.needed = needed


class KeyReused(Exception):
    """The key was posted before with other content."""


@dataclass(frozen=True)
class Posted:
    is_new: bool
    balances_after: dict[Account, int]


async def post(tx: Tx, key: str, kind: str, legs: Iterable[Leg], ref: str = "") -> Posted:
    """Posts `legs` once: the same key again returns the first outcome and moves nothing.

    `kind` and `ref` say in a player's history what this was, such as "stake" and a game's ID.
    """
    totals: Counter[Account] = Counter()
    for account, amount in legs:
        totals[account] += amount
    # Everyone locks in the same order, so two postings cannot deadlock.
    accounts = sorted(account for account, amount in totals.items() if amount)
    amounts = [totals[account] for account in accounts]
    if not accounts:
        raise ValueError(f"posting {key} moves nothing")
    content = [kind, ref, *(f"{part}" for leg in accounts for part in (*leg, totals[leg]))]
    fingerprint = hashlib.sha256("\0".join(content).encode()).digest()

    locked = await tx.rows(LOCK, *zip(*accounts, strict=True))
    ids = [row["id"] for row in locked]
    after = {
        account: row["balance"] + totals[account]
        for account, row in zip(accounts, locked, strict=True)
    }
    short = [a for a in accounts if after[a] < 0 and a.kind not in (Kind.MINT, Kind.CUSTODY)]
    if not short and await tx.value(WRITE, key, kind, ref, fingerprint, ids, amounts):
        return Posted(True, after)

    earlier = await tx.rows(EARLIER, key)
    if not earlier:
        needed = -totals[short[0]]
        raise InsufficientFunds(short[0], after[short[0]] + needed, needed)
    if earlier[0]["fingerprint"] != fingerprint:
        raise KeyReused(key)
    then = {row["account_id"]: row["balance_after"] for row in earlier}
    return Posted(False, {account: then[id] for account, id in zip(accounts, ids, strict=True)})


def transfer(source: Account, destination: Account, amount: int) -> list[Leg]:
    return [(source, -amount), (destination, amount)]
