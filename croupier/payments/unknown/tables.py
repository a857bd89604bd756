"""The table of transactions that our keys signed and the books do not hold."""

from datetime import datetime
from typing import Any

from sqlalchemy import Index, literal_column
from sqlmodel import SQLModel

from croupier.db.columns import bigint, created, document, text, units


class Unknown(SQLModel):
    id: int = bigint(primary_key=True)
    chain: str = text()
    sender: str = text()
    nonce: int | None = bigint(default=None)
    txid: str | None = text(default=None)
    # What it did, once it is final and the chain has shown it. No token means the coin.
    token: str | None = text(default=None)
    source: str | None = text(default=None)
    address: str | None = text(default=None)
    amount: int | None = units(default=None)
    data: str | None = text(default=None)
    notes: dict[str, Any] = document(default={}, server_default="{}")
    # How it was dealt with. While one lacks this, nothing new is signed on its chain.
    resolution: str | None = text(default=None)
    created_at: datetime = created()


class UnknownTable(Unknown, table=True):
    __tablename__ = "unknown_transactions"
    __table_args__ = (
        Index("unknown_by_nonce", "chain", "sender", "nonce", unique=True),
        Index("unknown_by_txid", "chain", "txid", unique=True),
        Index("unknown_open", "chain", postgresql_where=literal_column("resolution IS NULL")),
    )
