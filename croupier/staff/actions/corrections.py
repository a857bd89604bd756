"""Changing a balance by hand, which takes a reason and two people.

A correction is a new posting. In a real asset it never lowers what the books say is owed, so it
cannot make a shortfall look smaller: a debit goes to the house, and a credit adds to what is owed.
"""

from datetime import timedelta

from croupier.db.database import Sql, Tx
from croupier.ledger.accounts import Kind, available, pooled
from croupier.ledger.assets import asset_by_id
from croupier.ledger.balances import balance_of
from croupier.ledger.postings import InsufficientFunds, post, transfer
from croupier.messaging.outbox import tell
from croupier.money.assets import Asset
from croupier.problem import Problem
from croupier.staff.audit_log import Actor, Role, record
from croupier.staff.tables import Correction
from croupier.staff.typed import read_amount, required_reason

SIGNS = {"credit": 1, "debit": -1}
# An older reading of the wallets proves nothing.
READING_LIFE = timedelta(minutes=15)

PROPOSE = """
INSERT INTO corrections (user_id, asset_id, amount, reason, proposer_id, proposer)
VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING *
"""
DECIDE = "UPDATE corrections SET state = $2, decider_id = $3, decider = $4 WHERE id = $1"
LISTED = """
SELECT corrections.*, to_json(assets) AS asset, players.name FROM corrections
JOIN assets ON assets.id = asset_id JOIN players ON players.id = user_id
WHERE user_id = coalesce($1, user_id) ORDER BY state <> 'proposed', corrections.id DESC LIMIT 200
"""
# Taken off the reading at once, or two credits could each count on the same surplus.
SPEND_SURPLUS = """
UPDATE reserves SET owed = owed + $2
WHERE asset_id = $1 AND hot + unswept + cold - owed >= $2 AND checked_at > now() - $3::interval
RETURNING true
"""


class Listed(Correction):
    asset: Asset
    name: str


async def list_corrections(sql: Sql, user_id: int | None = None) -> list[Listed]:
    """Those that await a decision come first."""
    return await sql.all(Listed, LISTED, user_id)


def _require_person(actor: Actor) -> None:
    if not actor.user_id:
        raise Problem(
            "A correction takes two named members of staff. Sign in as yourself, "
            "or on the command line say who you are with --as."
        )


async def propose_correction(
    tx: Tx, actor: Actor, user_id: int, direction: str, amount: str, ticker: str, reason: str
) -> str:
    _require_person(actor)
    if direction not in SIGNS:
        raise Problem("Say whether it is a credit or a debit.")
    asset, units = await read_amount(tx, amount, ticker)
    reason, funds = required_reason(reason), (await balance_of(tx, user_id, asset)).available
    if direction == "debit" and units > funds:
        raise Problem(f"The player has only {asset.show(funds)} available.")
    signed = SIGNS[direction] * units
    correction = await tx.first(
        Correction, PROPOSE, user_id, asset.id, signed, reason, actor.user_id, actor.name
    )
    if correction is None:
        raise Problem("The same correction is already waiting for a second person.")
    await _record(tx, actor, "propose correction", correction, asset)
    return (
        f"{correction.reference} is proposed: a {direction} of {asset.show(units)}. "
        "Nothing moves until another operator approves it."
    )


async def approve_correction(tx: Tx, actor: Actor, number: int) -> str:
    _require_person(actor)
    correction, asset = await _undecided(tx, number)
    if not actor.has(Role.OPERATOR):
        raise Problem("Only an operator can approve a correction.")
    if actor.user_id in (correction.proposer_id, correction.user_id):
        raise Problem("A second person must approve it: neither its proposer nor its player.")
    await _post(tx, correction, asset)
    await tx.execute(DECIDE, number, "approved", actor.user_id, actor.name)
    await _record(tx, actor, "approve correction", correction, asset)
    kind = "desk.credited" if correction.amount > 0 else "desk.debited"
    amount = asset.show(abs(correction.amount))
    await tell(tx, correction.user_id, kind, amount=amount, reference=correction.reference)
    return f"{correction.reference} is booked, and the player is told."


async def reject_correction(tx: Tx, actor: Actor, number: int) -> str:
    correction, asset = await _undecided(tx, number)
    if not actor.has(Role.OPERATOR) and actor.user_id != correction.proposer_id:
        raise Problem("Only its proposer or an operator can reject a correction.")
    await tx.execute(DECIDE, number, "rejected", actor.user_id, actor.name)
    await _record(tx, actor, "reject correction", correction, asset)
    return f"{correction.reference} is rejected. Nothing was moved."


async def _undecided(tx: Tx, number: int) -> tuple[Correction, Asset]:
    query = "SELECT * FROM corrections WHERE id = $1 FOR UPDATE"
    correction = await tx.first(Correction, query, number)
    if correction is None:
        raise Problem(f"There is no correction C-{number}.")
    if correction.state != "proposed":
        raise Problem(f"{correction.reference} is already {correction.state}.")
    return correction, await asset_by_id(tx, correction.asset_id)


async def _post(tx: Tx, correction: Correction, asset: Asset) -> None:
    amount = correction.amount
    source = Kind.MINT if asset.is_play_money else Kind.CUSTODY if amount > 0 else Kind.HOUSE
    if source is Kind.CUSTODY and not await tx.value(SPEND_SURPLUS, asset.id, amount, READING_LIFE):
        raise Problem(
            f"No recent reading of the wallets shows {asset.show(amount)} to spare. "
            "Send it to the hot wallet, and approve this once the overview shows it."
        )
    ours = pooled(source, asset.id, "deposits")
    legs = transfer(ours, available(correction.user_id, asset.id), amount)
    try:
        await post(tx, f"correction:{correction.id}", "correction", legs, correction.reference)
    except InsufficientFunds as short:
        raise Problem(f"The player now has only {asset.show(short.balance)} available.") from None


async def _record(tx: Tx, actor: Actor, action: str, correction: Correction, asset: Asset) -> None:
    facts = {"correction": correction.reference, "amount": asset.show(correction.amount)}
    await record(tx, actor, action, correction.user_id, correction.reason, **facts)
