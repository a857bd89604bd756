"""Changing a balance by hand, which takes a reason and two people.

A correction is a new posting. In a real asset it never lowers what the books say is owed, so it
cannot make a shortfall look smaller: a debit goes to the house, and a credit adds to what is owed.
"""

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select, update

from croupier.db.database import Sql, Tx
from croupier.ledger.accounts import Kind, available, pooled
from croupier.ledger.assets import asset_by_id, assets_by_id
from croupier.ledger.balances import balance_of
from croupier.ledger.postings import InsufficientFunds, post, transfer
from croupier.messaging.outbox import tell
from croupier.money.assets import Asset
from croupier.payments.treasury.watchdog import spend_surplus
from croupier.players.people import names_of
from croupier.problem import Problem
from croupier.staff.audit_log import Actor, Role, record
from croupier.staff.tables import Correction, CorrectionTable
from croupier.staff.typed import read_amount, required_reason

SIGNS = {"credit": 1, "debit": -1}


class Listed(Correction):
    asset: Asset
    name: str


async def list_corrections(sql: Sql, **columns: object) -> list[Listed]:
    """Those that await a decision come first."""
    order = (col(CorrectionTable.state) != "proposed", col(CorrectionTable.id).desc())
    rows = await sql.rows(select(CorrectionTable).filter_by(**columns).order_by(*order).limit(200))
    assets, names = await assets_by_id(sql), await names_of(sql, [row["user_id"] for row in rows])
    return [Listed(**r, asset=assets[r["asset_id"]], name=names[r["user_id"]]) for r in rows]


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
    new = insert(CorrectionTable).values(proposer_id=actor.user_id, proposer=actor.name)
    new = new.values(user_id=user_id, asset_id=asset.id, amount=SIGNS[direction] * units)
    new = new.values(reason=reason).on_conflict_do_nothing()
    correction = await tx.first(Correction, new.returning(CorrectionTable))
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
    await _decide(tx, actor, number, "approved")
    await _record(tx, actor, "approve correction", correction, asset)
    kind = "desk.credited" if correction.amount > 0 else "desk.debited"
    amount = asset.show(abs(correction.amount))
    await tell(tx, correction.user_id, kind, amount=amount, reference=correction.reference)
    return f"{correction.reference} is booked, and the player is told."


async def reject_correction(tx: Tx, actor: Actor, number: int) -> str:
    correction, asset = await _undecided(tx, number)
    if not actor.has(Role.OPERATOR) and actor.user_id != correction.proposer_id:
        raise Problem("Only its proposer or an operator can reject a correction.")
    await _decide(tx, actor, number, "rejected")
    await _record(tx, actor, "reject correction", correction, asset)
    return f"{correction.reference} is rejected. Nothing was moved."


async def _undecided(tx: Tx, number: int) -> tuple[Correction, Asset]:
    correction = await tx.scalar(select(CorrectionTable).filter_by(id=number).with_for_update())
    if correction is None:
        raise Problem(f"There is no correction C-{number}.")
    if correction.state != "proposed":
        raise Problem(f"{correction.reference} is already {correction.state}.")
    return correction, await asset_by_id(tx, correction.asset_id)


async def _decide(tx: Tx, actor: Actor, number: int, state: str) -> None:
    decision = {"state": state, "decider_id": actor.user_id, "decider": actor.name}
    await tx.execute(update(CorrectionTable).filter_by(id=number).values(decision))


async def _post(tx: Tx, correction: Correction, asset: Asset) -> None:
    amount = correction.amount
    source = Kind.MINT if asset.is_play_money else Kind.CUSTODY if amount > 0 else Kind.HOUSE
    if source is Kind.CUSTODY and not await spend_surplus(tx, asset.id, amount):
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
