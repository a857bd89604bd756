"""The tables that staff watch and set: timelines, switches, reserves and stray tokens."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import Index, literal_column
from sqlmodel import SQLModel

from croupier.ledger.columns import bigint, created, moment, text, units


class PayoutEventTable(SQLModel, table=True):
    """A trigger adds each change of a payout's state. What a person did is added by name."""

    __tablename__ = "payout_events"

    id: int = bigint(primary_key=True)
    payout_id: str = text(foreign_key="payouts.id", index=True)
    what: str = text()
    detail: str = text()
    created_at: datetime = created()


class Switch(StrEnum):
    GAMES = auto()
    DEPOSITS = auto()
    WITHDRAWALS = auto()
    WIND_DOWN = auto()


class Pause(SQLModel):
    switch: Switch = text(primary_key=True)
    set_by: str = text()
    created_at: datetime = created()


class PauseTable(Pause, table=True):
    """A row for each switch that is thrown."""

    __tablename__ = "pauses"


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


class Stray(SQLModel):
    """An unlisted token at a player's deposit address."""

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


class StrayTable(Stray, table=True):
    __tablename__ = "strays"
    __table_args__ = (
        Index(
            "strays_unreturned",
            *("chain", "address", "token"),
            unique=True,
            postgresql_where=literal_column("payout_id IS NULL"),
        ),
    )
