"""The tables that staff watch and set: timelines, reserves and stray tokens."""

from datetime import date, datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import ARRAY, BigInteger, Index
from sqlmodel import Field, SQLModel

from croupier.db.columns import bigint, column, created, document, index_where, moment, text, units


class PayoutEventTable(SQLModel, table=True):
    """A trigger adds each change of a payout's state. What a person did is added by name."""

    __tablename__ = "payout_events"

    id: int = bigint(primary_key=True)
    payout_id: str = text(foreign_key="payouts.id", index=True)
    what: str = text()
    detail: str = text()
    created_at: datetime = created()


class Trouble(StrEnum):
    SHORTFALL = auto()
    LOW_GAS = auto()


class Reading(SQLModel):
    """The watchdog's last look at an asset."""

    asset_id: str = text(primary_key=True, foreign_key="assets.id")
    owed: int = units()  # Less what has left the chain and is not yet booked.
    hot: int = units()
    unswept: int = units()
    cold: int = units()
    trouble: Trouble | None = text(default=None)
    trouble_since: datetime | None = moment(default=None)
    checked_at: datetime = moment()

    @property
    def held(self) -> int:
        return self.hot + self.unswept + self.cold

    @property
    def surplus(self) -> int:
        return self.held - self.owed


class ReadingTable(Reading, table=True):
    __tablename__ = "reserves"


class ReserveTreeTable(SQLModel, table=True):
    """An asset's latest tree. The next day's has another ID."""

    __tablename__ = "reserve_trees"

    id: int = bigint(primary_key=True)
    asset_id: str = text(foreign_key="assets.id", unique=True)
    day: date
    top: dict[str, Any] = document()


class ReserveBranchTable(SQLModel, table=True):
    """See `Branch` in `games/proofs/reserves_tree.py`."""

    __tablename__ = "reserve_branches"
    __table_args__ = (
        # Otherwise each look-up would read all the entries that no vacuum has sorted in yet.
        Index(
            "reserve_branches_players",
            "players",
            postgresql_using="gin",
            postgresql_with={"fastupdate": "off"},
        ),
    )

    tree_id: int = bigint(primary_key=True, foreign_key="reserve_trees.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    players: list[int] = column(ARRAY(BigInteger))
    leaves: bytes
    path: bytes


class Stray(SQLModel, table=True):
    """An unlisted token at a player's deposit address."""

    __tablename__ = "strays"
    __table_args__ = (
        index_where(
            "strays_unreturned", "payout_id IS NULL", "chain", "address", "token", unique=True
        ),
    )

    id: int = bigint(primary_key=True)
    user_id: int = bigint()
    chain: str = text()
    address: str = text()
    token: str = text()
    decimals: int
    amount: int = units()
    height: int = bigint()  # The chain had come this far when the amount was read.
    payout_id: str | None = text(default=None, foreign_key="payouts.id")  # Its return.
    created_at: datetime = created()
