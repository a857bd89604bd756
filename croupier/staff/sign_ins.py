"""A member of staff gets a link that works once, and trades it for a session."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, delete, func, select, update

from croupier.db.database import Sql, Tx
from croupier.staff.actions.staff import CONSOLE, add_member, member_by_id
from croupier.staff.audit_log import Actor, Role, record
from croupier.staff.tables import Member, SignInTable

LINK_MINUTES = 5
LINK_LIFE = timedelta(minutes=LINK_MINUTES)
SESSION_LIFE = timedelta(hours=12)

TAKE_NOTICE = """
UPDATE sign_ins SET notice = NULL FROM sign_ins before
WHERE sign_ins.digest = $1 AND before.digest = $1 AND before.notice IS NOT NULL
RETURNING before.notice
"""


@dataclass(frozen=True)
class Session:
    token: str
    actor: Actor

    @property
    def digest(self) -> str:
        return _digest(self.token)

    @property
    def form_key(self) -> str:
        """Every form carries it. Another site can neither read it nor work it out."""
        return hmac.new(self.token.encode(), b"form", "sha256").hexdigest()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


async def _issue(sql: Sql, token: str, member: Member, *, is_session: bool) -> None:
    await sql.execute(delete(SignInTable).where(col(SignInTable.expires_at) < func.now()))
    new = insert(SignInTable).values(digest=_digest(token), user_id=member.user_id)
    expires_at = func.now() + (SESSION_LIFE if is_session else LINK_LIFE)
    await sql.execute(new.values(is_session=is_session, expires_at=expires_at))


async def _holder(sql: Sql, token: str, *, is_session: bool) -> Member | None:
    query = select(SignInTable.user_id).where(SignInTable.expires_at > func.now())
    user_id = await sql.scalar(query.filter_by(digest=_digest(token), is_session=is_session))
    return None if user_id is None else await member_by_id(sql, user_id)


async def issue_link(sql: Sql, origin: str, member: Member) -> str:
    token = secrets.token_hex(24)
    await _issue(sql, token, member, is_session=False)
    return f"{origin}/login?token={token}"


async def link_for(tx: Tx, actor: Actor, origin: str, member: Member | None) -> str:
    member = member or await add_member(tx, actor, CONSOLE, "Console", Role.OPERATOR)
    await record(tx, actor, "issue link", member.user_id)
    return await issue_link(tx, origin, member)


async def holder_of_link(sql: Sql, token: str) -> Member | None:
    """Leaves the link as it is, so that a preview or a prefetch cannot use it up."""
    return await _holder(sql, token, is_session=False)


async def redeem_link(tx: Tx, token: str) -> Session | None:
    member = await holder_of_link(tx, token)
    if member is None or not await tx.changed(delete(SignInTable).filter_by(digest=_digest(token))):
        return None
    return await start_session(tx, member)


async def start_session(tx: Tx, member: Member) -> Session:
    session = Session(secrets.token_hex(32), member.acting("desk"))
    await _issue(tx, session.token, member, is_session=True)
    await record(tx, session.actor, "sign in", member.user_id)
    return session


async def session_of(sql: Sql, token: str) -> Session | None:
    member = await _holder(sql, token, is_session=True)
    return Session(token, member.acting("desk")) if member else None


async def end_session(tx: Tx, session: Session) -> None:
    await tx.execute(delete(SignInTable).filter_by(digest=session.digest))
    await record(tx, session.actor, "sign out", session.actor.user_id)


async def leave_notice(sql: Sql, session: Session, notice: object) -> None:
    await sql.execute(update(SignInTable).filter_by(digest=session.digest).values(notice=notice))


async def take_notice(sql: Sql, session: Session) -> object:
    return await sql.value(TAKE_NOTICE, session.digest)
