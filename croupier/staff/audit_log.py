"""Who on the staff did what, to what, and why. Postgres lets the log only grow."""

import getpass
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import SQLModel, col, select

from croupier.db.columns import bigint, created, document, text
from croupier.db.database import Sql, Tx
from croupier.problem import Problem

LONGEST_REASON = 500


class Role(StrEnum):
    SUPPORT = auto()
    OPERATOR = auto()


@dataclass(frozen=True)
class Actor:
    name: str
    role: Role
    via: str  # "desk", "cli" or "bot".
    user_id: int | None = None

    def has(self, role: Role) -> bool:
        return self.role in (role, Role.OPERATOR)


def shell_actor() -> Actor:
    """Whoever runs the command line can reach the database, and so counts as an operator."""
    return Actor(getpass.getuser(), Role.OPERATOR, "cli")


class AuditEntry(SQLModel, table=True):
    __tablename__ = "audit_log"

    id: int = bigint(primary_key=True)
    actor: str = text()
    actor_id: int | None = bigint(default=None)
    via: str = text()
    action: str = text()
    # A payout's reference, a user ID, a switch and so on. Never a name, which can be erased.
    subject: str = text(index=True)
    reason: str = text()
    facts: dict[str, Any] = document()
    created_at: datetime = created()


async def record(
    tx: Tx, actor: Actor, action: str, subject: object, reason: str = "", /, **facts: object
) -> None:
    """Call it in the action's own transaction, so that neither can exist without the other."""
    if len(reason) > LONGEST_REASON:
        raise Problem(f"Keep the reason to {LONGEST_REASON} characters; this has {len(reason)}.")
    new = insert(AuditEntry).values(actor=actor.name, actor_id=actor.user_id, via=actor.via)
    new = new.values(action=action, subject=str(subject), reason=reason.strip(), facts=facts)
    await tx.execute(new)


async def read_log(
    sql: Sql, subject: str | None = None, before: int | None = None, limit: int = 100
) -> list[AuditEntry]:
    """Newest first."""
    query = select(AuditEntry).where(AuditEntry.id < (before or 2**63 - 1))
    query = query if subject is None else query.where(AuditEntry.subject == subject)
    return await sql.scalars(query.order_by(col(AuditEntry.id).desc()).limit(limit))
