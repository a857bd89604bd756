"""The operator's deny list, of users and of addresses."""

from datetime import datetime

from sqlmodel import SQLModel

from croupier.db.columns import created, text
from croupier.db.database import Sql, Tx
from croupier.players.policies.request import PolicyRequest
from croupier.refusal import Refusal

# A user can be denied before Croupier has met them.
MARK = """
INSERT INTO players (id, name, denied) VALUES ($1::bigint, $1::bigint::text, $2)
ON CONFLICT (id) DO UPDATE SET denied = $2
"""


class Denial(SQLModel):
    """`subject` is a user ID or an address. A user's row is marked too, to spare a query."""

    subject: str = text(primary_key=True)
    reason: str = text()
    created_at: datetime = created()


class DenialTable(Denial, table=True):
    __tablename__ = "denials"


async def deny(tx: Tx, subject: int | str, reason: str) -> bool:
    """False if it was on the list already."""
    if isinstance(subject, int):
        await tx.execute(MARK, subject, True)
    query = "INSERT INTO denials (subject, reason) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    return bool(await tx.value(f"{query} RETURNING true", as_listed(subject), reason))


async def allow(tx: Tx, subject: int | str) -> bool:
    """False if it was not on the list."""
    if isinstance(subject, int):
        await tx.execute("UPDATE players SET denied = false WHERE id = $1", subject)
    query = "DELETE FROM denials WHERE subject = $1 RETURNING true"
    return bool(await tx.value(query, as_listed(subject)))


async def is_denied(sql: Sql, subject: int | str) -> bool:
    return bool(await sql.value("SELECT true FROM denials WHERE subject = $1", as_listed(subject)))


async def refuse_denied(tx: Tx, request: PolicyRequest) -> None:
    if request.player.denied:
        raise Refusal("denied")
    if request.recipient and await is_denied(tx, request.recipient):
        raise Refusal("recipient_denied")
    if request.address and await is_denied(tx, request.address):
        raise Refusal("address_denied")


def as_listed(subject: int | str) -> str:
    """Case is only a checksum in an EVM address, but it is part of a Solana one."""
    typed = str(subject)
    return typed.lower() if typed[:2].lower() == "0x" else typed
