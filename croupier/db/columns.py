"""Column types that the tables share."""

from typing import Any

from sqlalchemy import JSON, BigInteger, DateTime, Index, Numeric, Text, false, func, literal_column
from sqlmodel import Field


class Units(Numeric[int]):
    def coerce_compared_value(self, op: Any, value: Any) -> "Units":
        """An amount would otherwise be sent as a 64-bit integer, and may not fit one."""
        return self


def column(sql_type: Any, *, server_default: Any = None, **options: Any) -> Any:
    return Field(sa_type=sql_type, sa_column_kwargs={"server_default": server_default}, **options)


def text(**options: Any) -> Any:
    return column(Text, **options)


def bigint(**options: Any) -> Any:
    return column(BigInteger, **options)


def units(**options: Any) -> Any:
    return column(Units(78, 0), **options)


def document(**options: Any) -> Any:
    return column(JSON, **options)


def moment(**options: Any) -> Any:
    return column(DateTime(timezone=True), **options)


def created() -> Any:
    return moment(server_default=func.now())


def flag() -> Any:
    return Field(default=False, sa_column_kwargs={"server_default": false()})


def index_where(name: str, condition: str, *columns: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, postgresql_where=literal_column(condition))


def index_on(name: str, *parts: str, **options: Any) -> Index:
    """Its parts can be expressions."""
    columns: list[Any] = [part if part.isidentifier() else literal_column(part) for part in parts]
    return Index(name, *columns, **options)
