"""The operator's deny list, of users and of addresses, and the accounts that support has frozen."""

from datetime import datetime

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import SQLModel, col, delete, select

from croupier.db.columns import created, text
from croupier.db.database import Sql, Tx
from croupier.players.people import add_unmet_player, player_by_id, update_player
from croupier.players.policies.request import PolicyRequest
from croupier.refusal import PrivateRefusal, Refusal


class Denial(SQLModel, table=True):
    """`subject` is a user ID or an address. A user's row is marked too, to spare a query."""

    __tablename__ = "denials"

    subject: str = text(primary_key=True)
    reason: str = text()
    created_at: datetime = created()


async def deny(tx: Tx, subject: int | str, reason: str) -> bool:
    """False if it was on the list already."""
    if isinstance(subject, int):
        await add_unmet_player(tx, subject)
        await update_player(tx, subject, denied=True)
    new = insert(Denial).values(subject=as_listed(subject), reason=reason)
    return await tx.changed(new.on_conflict_do_nothing())


async def allow(tx: Tx, subject: int | str) -> bool:
    """False if it was not on the list."""
    if isinstance(subject, int) and await player_by_id(tx, subject):
        await update_player(tx, subject, denied=False)
    return await tx.changed(delete(Denial).filter_by(subject=as_listed(subject)))


async def denials(sql: Sql) -> list[Denial]:
    return await sql.scalars(select(Denial).order_by(col(Denial.created_at)))


async def is_denied(sql: Sql, subject: int | str) -> bool:
    return bool(await sql.row(select(Denial).where(Denial.subject == as_listed(subject))))


async def refuse_denied(tx: Tx, request: PolicyRequest) -> None:
    if request.player.denied:
        raise Refusal("denied")
    if request.recipient and await is_denied(tx, request.recipient):
        raise Refusal("recipient_denied")
    if request.address and await is_denied(tx, request.address):
        raise Refusal("address_denied")


async def refuse_frozen(tx: Tx, request: PolicyRequest) -> None:
    if request.player.frozen:
        raise PrivateRefusal("frozen")


def as_listed(subject: int | str) -> str:
    """Case is only a checksum in an EVM address, but it is part of a Solana one."""
    typed = str(subject)
    return typed.lower() if typed[:2].lower() == "0x" else typed
