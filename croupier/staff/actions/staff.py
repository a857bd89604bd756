"""Who is on the staff."""

from croupier.db.database import Sql, Tx
from croupier.problem import Problem
from croupier.staff.audit_log import Actor, Role, record
from croupier.staff.sign_ins import issue_link
from croupier.staff.tables import Member

# Whoever signs in from the command line without naming a person. It is nobody's second person.
CONSOLE = 0

ADD = """
INSERT INTO staff (user_id, name, role) VALUES ($1, $2, $3)
ON CONFLICT (user_id) DO UPDATE SET name = $2, role = $3 RETURNING *
"""


async def all_staff(sql: Sql) -> list[Member]:
    return await sql.all(Member, "SELECT * FROM staff ORDER BY role, name")


async def member_by_id(sql: Sql, user_id: int) -> Member | None:
    return await sql.first(Member, "SELECT * FROM staff WHERE user_id = $1", user_id)


async def add_member(tx: Tx, actor: Actor, user_id: int, name: str, role: Role) -> Member:
    """No page offers this: an operator could add an account of their own as a second person."""
    known = await member_by_id(tx, user_id)
    if known and (known.name, known.role) == (name, role):
        return known
    await record(tx, actor, "add staff", user_id, role=role)
    return await tx.one(Member, ADD, user_id, name, role)


async def remove_member(tx: Tx, actor: Actor, user_id: int) -> str:
    """Their links and sessions go with them."""
    name = await tx.value("DELETE FROM staff WHERE user_id = $1 RETURNING name", user_id)
    if name is None:
        raise Problem(f"{user_id} is not on the staff.")
    await record(tx, actor, "remove staff", user_id)
    return f"{name} is off the staff, and signed out everywhere."


async def link_for(tx: Tx, actor: Actor, origin: str, member: Member | None) -> str:
    member = member or await add_member(tx, actor, CONSOLE, "Console", Role.OPERATOR)
    await record(tx, actor, "issue link", member.user_id)
    return await issue_link(tx, origin, member)
