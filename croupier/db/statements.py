"""Turns SQLModel statements into what asyncpg takes, so that they share its transactions."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ARRAY, ClauseElement, ColumnElement, any_, literal
from sqlalchemy.dialects.postgresql import Insert, insert
from sqlalchemy.dialects.postgresql.asyncpg import dialect
from sqlmodel import col

Query = str | ClauseElement

_DIALECT = dialect()  # type: ignore[no-untyped-call]
_COMPILED: dict[Any, Any] = {}  # One for each shape of statement, whatever its values.


def compiled(query: Query, arguments: tuple[object, ...]) -> tuple[Any, ...]:
    """The text, followed by its arguments. The connection's codecs convert those."""
    if isinstance(query, str):
        return query, *arguments
    sql: Any
    sql, values, *_ = query._compile_w_cache(_DIALECT, compiled_cache=_COMPILED, column_keys=[])
    defaults = {column.key: column.default.arg for column in sql.insert_prefetch}
    expanded = sql.construct_expanded_state(sql.construct_params(defaults, values))
    return expanded.statement, *expanded.positional_parameters


def upsert(model: Any, **values: object) -> Insert:
    """Inserts a row, or sets these values in the one that has its primary key."""
    return (
        insert(model).values(values).on_conflict_do_update(model.__table__.primary_key, set_=values)
    )


def is_among(column: Any, values: Iterable[object]) -> ColumnElement[bool]:
    """`in_` takes a parameter for each value, and a statement can have only so many."""
    return col(column) == any_(literal(list(values), ARRAY(column.type)))
