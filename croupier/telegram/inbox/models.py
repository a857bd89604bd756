"""The tables of what Telegram sent and of what players were asked."""

from datetime import datetime
from typing import Any

from sqlalchemy import Index, literal_column
from sqlmodel import Field, SQLModel

from croupier.db.columns import bigint, document, moment, text


class StoredUpdate(SQLModel):
    """`key` names the Telegram event, so a second delivery of it is not stored."""

    key: str = text(primary_key=True)
    chat_id: int = bigint()
    # Emptied once handled, since it holds what people typed.
    body: dict[str, Any] | None = document(default=None)
    arrived_at: datetime = moment(index=True)
    failures: int = Field(default=0, sa_column_kwargs={"server_default": "0"})


class InboxTable(StoredUpdate, table=True):
    __tablename__ = "inbox"
    __table_args__ = (
        Index("inbox_pending", "chat_id", postgresql_where=literal_column("done_at IS NULL")),
    )

    done_at: datetime | None = moment(default=None)


class QuestionTable(SQLModel, table=True):
    __tablename__ = "questions"

    id: str = text(primary_key=True)
    # Empty if anyone in the group may answer.
    user_id: int | None = bigint(default=None)
    options: list[dict[str, Any]] = document()
    expires_at: datetime = moment(index=True)
    answered_at: datetime | None = moment(default=None)
