"""What staff do about an unknown transaction. Each returns a sentence, or raises `Problem`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from croupier.chains.interface import Chain, Refused, SentTransaction, Unreachable
from croupier.db.database import Sql, Tx
from croupier.ledger.accounts import NOBODY, Account, Kind, available, pooled
from croupier.ledger.assets import asset_by_id
from croupier.ledger.postings import Leg, post
from croupier.messaging.outbox import tell
from croupier.money.assets import Asset
from croupier.payments.deposits.addresses import chains_for, give_lost_address
from croupier.payments.payouts.reports import Standing, find_case
from croupier.payments.payouts.states import Transition, change_state
from croupier.payments.payouts.store import complete, insert_payout, payout_by_id, pending_signal
from croupier.payments.tables import Payout, Purpose
from croupier.payments.unknown.tables import Unknown
from croupier.payments.unknown.tracing import (
    RESOLVE,
    adopt,
    book_own_business,
    intent_of,
    store_trace,
)
from croupier.problem import Problem
from croupier.temporal.signals import queue_signal

OPEN = "SELECT * FROM unknown_transactions WHERE resolution IS NULL ORDER BY id"
ASSET = "SELECT * FROM assets WHERE chain = $1 AND address IS NOT DISTINCT FROM $2"
ALIKE = """
SELECT payouts.* FROM payouts JOIN assets ON assets.id = asset_id
WHERE finished_at IS NULL AND payouts.chain = $1 AND assets.address IS NOT DISTINCT FROM $2
AND payouts.address = $3 AND amount = $4 AND data IS NOT DISTINCT FROM $5 ORDER BY created_at
"""
PAID_THERE = """
SELECT DISTINCT user_id FROM payouts
WHERE (chain, address, purpose) = ($1, $2, 'withdrawal') ORDER BY user_id
"""
HOT = "SELECT hot_address FROM networks WHERE chain = $1"
FUNDS = """
SELECT user_id, kind, asset_id, ref, balance FROM accounts
WHERE (user_id, kind, asset_id) = ($1, $2, $3) AND balance > 0 ORDER BY ref
"""


@dataclass(frozen=True)
class Finding:
    unknown: Unknown
    asset: Asset | None  # None until it is traced, and for a token that is not listed.
    alike: list[Payout]  # Unfinished payouts of the same amount to the same address.
    players: list[int]  # Who has withdrawn to that address before.


async def _finding(sql: Sql, unknown: Unknown) -> Finding:
    if unknown.amount is None:
        return Finding(unknown, None, [], [])
    chain, token, address = unknown.chain, unknown.token, unknown.address
    return Finding(
        unknown,
        await sql.first(Asset, ASSET, chain, token),
        await sql.all(Payout, ALIKE, chain, token, address, unknown.amount, unknown.data),
        [row[0] for row in await sql.rows(PAID_THERE, chain, address)],
    )


async def open_unknown(sql: Sql) -> list[Unknown]:
    return await sql.all(Unknown, OPEN)


async def findings(sql: Sql) -> list[Finding]:
    return [await _finding(sql, unknown) for unknown in await open_unknown(sql)]


async def _take(tx: Tx, number: int) -> Finding:
    query = "SELECT * FROM unknown_transactions WHERE id = $1 FOR UPDATE"
    if (unknown := await tx.first(Unknown, query, number)) is None:
        raise Problem(f"There is no unknown transaction {number}.")
    if unknown.resolution:
        raise Problem(f"Transaction {number} is already dealt with: {unknown.resolution}.")
    return await _finding(tx, unknown)


async def _take_traced(tx: Tx, number: int) -> Finding:
    finding = await _take(tx, number)
    if finding.unknown.amount is None:
        raise Problem(f"What transaction {number} did is not known yet.")
    return finding


async def identify(tx: Tx, chains: Mapping[str, Chain], number: int, txid: str) -> str:
    unknown = (await _take(tx, number)).unknown
    if unknown.txid:
        raise Problem(f"Transaction {number} is already known to be {unknown.txid}.")
    try:
        sent = SentTransaction(unknown.sender, unknown.nonce, txid.strip().lower())
        trace = await chains[unknown.chain].trace(sent)
    except (Unreachable, KeyError):
        raise Problem(f"The chain {unknown.chain} cannot be asked about that hash.") from None
    if trace is None:
        raise Problem(f"That is no final transaction of {sent.sender} with nonce {sent.nonce}.")
    await store_trace(tx, unknown, trace)
    return f"Transaction {number} is identified."


async def match(tx: Tx, chains: Mapping[str, Chain], number: int, reference: str | None) -> str:
    """With no `reference`, the oldest payout that it fits, unless it fits several players'."""
    finding = await _take_traced(tx, number)
    fitting = finding.alike
    if reference:
        named = (await find_case(tx, reference)).payout.id
        fitting = [payout for payout in fitting if payout.id == named]
    if not fitting:
        which = reference or "No unfinished payout"
        verb = "is not an unfinished payout with" if reference else "has"
        raise Problem(f"{which} {verb} the address and amount of transaction {number}.")
    if len({payout.user_id for payout in fitting}) > 1:
        named = ", ".join(payout.id for payout in fitting)
        raise Problem(f"Transaction {number} fits several players' payouts. Name one of {named}.")
    payout = await _lock_idle(tx, fitting[0].id)
    await adopt(tx, finding.unknown, payout)
    await complete(tx, payout, str(finding.unknown.txid))
    await queue_signal(tx, pending_signal(payout.id))
    await _tell_paid(tx, chains, finding.unknown, payout)
    return f"Transaction {number} paid {payout.id}, which is now done."


async def match_all(tx: Tx, chains: Mapping[str, Chain]) -> str:
    """A refusal changes nothing, so it stops no others."""
    lines = []
    for finding in await findings(tx):
        try:
            lines += [await match(tx, chains, finding.unknown.id, None)] if finding.alike else []
        except Problem as problem:
            lines.append(str(problem))
    return "\n".join(lines) or "None fits an unfinished payout."


async def _lock_idle(tx: Tx, payout_id: str) -> Payout:
    await payout_by_id(tx, payout_id, lock=True)
    case = await find_case(tx, payout_id)
    if case.payout.finished_at or (case.watched and case.standing is not Standing.OUTCOME_UNKNOWN):
        raise Problem(f"{payout_id} has a transaction of its own. Let the worker settle it first.")
    return case.payout


async def book(
    tx: Tx, chains: Mapping[str, Chain], number: int, payer: int | Purpose, *, short: bool
) -> str:
    """As a new payout that is already paid: a player's, or with a `Purpose` the operator's."""
    finding = await _take_traced(tx, number)
    unknown, asset, owed = finding.unknown, finding.asset, finding.unknown.amount or 0
    if asset is None:
        raise Problem(f"Transaction {number} moved a token that is not listed. List it first.")
    if finding.alike:
        raise Problem(f"Transaction {number} fits {finding.alike[0].id}. Match it to that.")
    if unknown.source != await tx.value(HOT, unknown.chain):
        raise Problem(f"Transaction {number} is from a deposit address, so it is nobody's payout.")
    if isinstance(payer, Purpose):
        intent = await intent_of(tx, unknown, payer)
        legs = await _debits(tx, Account(NOBODY, payer, asset.id), owed)
    else:
        intent = await intent_of(tx, unknown, Purpose.CALL if unknown.data else Purpose.WITHDRAWAL)
        intent.user_id = payer
        legs = await _debits(tx, available(payer, asset.id), owed)
    missing = owed + sum(amount for _, amount in legs)
    if missing and intent.user_id and not short:
        raise Problem(
            f"Player {payer} has {asset.show(missing)} too little. If a deposit is still to be "
            "credited, wait for it. Otherwise --short takes what is there."
        )
    payout = await insert_payout(tx, intent)
    await adopt(tx, unknown, payout)
    await change_state(tx, payout.id, Transition.COMPLETE, txid=unknown.txid)
    if taken := owed - missing:
        legs.append((pooled(Kind.CUSTODY, asset.id, "paid"), taken))
        await post(tx, f"payout:{payout.id}:end", payout.purpose, legs, payout.id)
    await _tell_paid(tx, chains, unknown, payout)
    return f"Transaction {number} is booked as {payout.id}, and {asset.show(taken)} is debited."


async def _debits(sql: Sql, account: Account, amount: int) -> list[Leg]:
    """From every shard of the account, as far as they reach."""
    legs = []
    for *shard, balance in await sql.rows(FUNDS, account.user_id, account.kind, account.asset_id):
        legs.append((Account(*shard), -min(balance, amount)))
        amount -= min(balance, amount)
    return legs


async def _tell_paid(tx: Tx, chains: Mapping[str, Chain], unknown: Unknown, payout: Payout) -> None:
    if payout.user_id and payout.purpose is Purpose.WITHDRAWAL and payout.chain in chains:
        asset = await asset_by_id(tx, payout.asset_id)
        facts = {"amount": asset.show(payout.amount), "address": payout.address}
        url = chains[payout.chain].explorer_url(str(unknown.txid))
        await tell(tx, payout.user_id, "withdrawal.done", reference=payout.id, url=url, **facts)


async def give_address(tx: Tx, chains: Mapping[str, Chain], typed: str, user_id: int) -> str:
    try:
        address = chains_for(chains, typed.strip())[0].parse_address(typed.strip())
    except (Refused, IndexError):
        raise Problem(f"{typed[:60]} is not an address on any configured chain.") from None
    if not (names := await give_lost_address(tx, address, user_id)):
        raise Problem(f"{address} is not a deposit address that a restore left without an owner.")
    for name in sorted(names):
        await book_own_business(tx, name, await tx.value(HOT, name))
    return f"{address} is player {user_id}'s again. What it has received will be credited."


async def dismiss(tx: Tx, chains: Mapping[str, Chain], number: int) -> str:
    finding = await _take(tx, number)
    if finding.unknown.amount is None and await _is_on_chain(chains, finding.unknown):
        raise Problem(f"What transaction {number} did is not known yet, so it may be a payout.")
    if alike := finding.alike:
        raise Problem(f"Transaction {number} fits {alike[0].id}, which would be paid again.")
    await tx.execute(RESOLVE, number, "dismissed")
    return f"Transaction {number} is dismissed. The books are as they were."


async def _is_on_chain(chains: Mapping[str, Chain], unknown: Unknown) -> bool:
    """One that was seen before it was final can have been dropped since."""
    sent = SentTransaction(unknown.sender, unknown.nonce, unknown.txid)

    async def all_others(listed: Sequence[SentTransaction]) -> set[SentTransaction]:
        return set(listed) - {sent}

    try:
        return bool(
            (await chains[unknown.chain].audit_signed(sent.sender, [], 0, all_others)).unknown
        )
    except (Unreachable, KeyError):
        raise Problem(f"The chain {unknown.chain} cannot be asked about it now.") from None
