"""Who is on the staff."""

from sqlmodel import col, delete, select

from croupier.db.database import Sql, Tx
from croupier.db.statements import upsert
from croupier.problem import Problem
from croupier.staff.audit_log import Actor, Role, record
from croupier.staff.tables import Member

# Whoever signs in from the command line without naming a person. It is nobody's second person.
CONSOLE = 0


async def all_staff(sql: Sql) -> list[Member]:
    return await sql.scalars(select(Member).order_by(Member.role, Member.name))


async def member_by_id(sql: Sql, user_id: int) -> Member | None:
    return await sql.scalar(select(Member).where(Member.user_id == user_id))


async def add_member(tx: Tx, actor: Actor, user_id: int, name: str, role: Role) -> Member:
    """No page offers this: an operator could add an account of their own as a second person."""
    known = await member_by_id(tx, user_id)
    if known and (known.name, known.role) == (name, role):
        return known
    await record(tx, actor, "add staff", user_id, role=role)
    return await tx.one(
        Member, upsert(Member, user_id=user_id, name=name, role=role).returning(Member)
    )


async def remove_member(tx: Tx, actor: Actor, user_id: int) -> str:
    """Their links and sessions go with them."""
    name = await tx.value(delete(Member).filter_by(user_id=user_id).returning(col(Member.name)))
    if name is None:
        raise Problem(f"{user_id} is not on the staff.")
    await record(tx, actor, "remove staff", user_id)
    return f"{name} is off the staff, and signed out everywhere."
