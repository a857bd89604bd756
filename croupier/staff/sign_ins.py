"""A member of staff gets a link that works once, and trades it for a session."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from datetime import timedelta

from croupier.db.database import Sql, Tx
from croupier.staff.audit_log import Actor, record
from croupier.staff.tables import Member

LINK_MINUTES = 5
LINK_LIFE = timedelta(minutes=LINK_MINUTES)
SESSION_LIFE = timedelta(hours=12)

ISSUE = """
WITH expired AS (DELETE FROM sign_ins WHERE expires_at < now())
INSERT INTO sign_ins (digest, user_id, is_session, expires_at)
VALUES ($1, $2, $3, now() + $4::interval)
"""
HOLDER = """
SELECT staff.* FROM sign_ins JOIN staff USING (user_id)
WHERE digest = $1 AND is_session = $2 AND expires_at > now()
"""
END = "DELETE FROM sign_ins WHERE digest = $1 RETURNING true"
LEAVE_NOTICE = "UPDATE sign_ins SET notice = $2 WHERE digest = $1"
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


async def issue_link(sql: Sql, origin: str, member: Member) -> str:
    token = secrets.token_hex(24)
    await sql.execute(ISSUE, _digest(token), member.user_id, False, LINK_LIFE)
    return f"{origin}/login?token={token}"


async def holder_of_link(sql: Sql, token: str) -> Member | None:
    """Leaves the link as it is, so that a preview or a prefetch cannot use it up."""
    return await sql.first(Member, HOLDER, _digest(token), False)


async def redeem_link(tx: Tx, token: str) -> Session | None:
    member = await holder_of_link(tx, token)
    if member is None or not await tx.value(END, _digest(token)):
        return None
    return await start_session(tx, member)


async def start_session(tx: Tx, member: Member) -> Session:
    session = Session(secrets.token_hex(32), member.acting("desk"))
    await tx.execute(ISSUE, session.digest, member.user_id, True, SESSION_LIFE)
    await record(tx, session.actor, "sign in", member.user_id)
    return session


async def session_of(sql: Sql, token: str) -> Session | None:
    member = await sql.first(Member, HOLDER, _digest(token), True)
    return Session(token, member.acting("desk")) if member else None


async def end_session(tx: Tx, session: Session) -> None:
    await tx.execute(END, session.digest)
    await record(tx, session.actor, "sign out", session.actor.user_id)


async def leave_notice(sql: Sql, session: Session, notice: object) -> None:
    await sql.execute(LEAVE_NOTICE, session.digest, notice)


async def take_notice(sql: Sql, session: Session) -> object:
    return await sql.value(TAKE_NOTICE, session.digest)
