"""What players have been asked. Each option holds the command that it runs."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import SQLModel, Text, cast, col, delete, func, insert, select, update

from croupier.db.columns import bigint, document, moment, text
from croupier.db.database import Sql

OPEN_FOR, KEPT = timedelta(minutes=10), timedelta(days=1)


class Question(SQLModel, table=True):
    __tablename__ = "questions"

    id: str = text(primary_key=True)
    # Empty if anyone in the group may answer.
    user_id: int | None = bigint(default=None)
    options: list[dict[str, Any]] = document()
    expires_at: datetime = moment(index=True)
    answered_at: datetime | None = moment(default=None)


UNANSWERED = col(Question.answered_at).is_(None)


async def add(sql: Sql, user_id: int | None, options: Sequence[object]) -> str:
    id = secrets.token_urlsafe(12)
    new = {"id": id, "user_id": user_id, "options": options, "expires_at": func.now() + OPEN_FOR}
    await sql.execute(insert(Question).values(new))
    return id


async def restart(sql: Sql, id: str) -> None:
    await sql.execute(update(Question).filter_by(id=id).values(expires_at=func.now() + OPEN_FOR))


async def find_open(sql: Sql, id: str) -> Question | None:
    query = select(Question).filter_by(id=id).where(UNANSWERED, Question.expires_at > func.now())
    return await sql.scalar(query)


async def close(sql: Sql, id: str) -> bool:
    """False if it has been answered meanwhile."""
    query = update(Question).filter_by(id=id).where(UNANSWERED).values(answered_at=func.now())
    return await sql.changed(query)


async def erase_matching(sql: Sql, pattern: str) -> None:
    """Whom a stored command is for is never rewritten: the question goes, as if it had expired."""
    await sql.execute(delete(Question).where(cast(Question.options, Text).op("~*")(pattern)))


async def delete_old(sql: Sql) -> None:
    await sql.execute(delete(Question).where(col(Question.expires_at) < func.now() - KEPT))
