"""Turns SQLModel statements into what asyncpg takes, so that they share its transactions."""

from typing import Any

from sqlalchemy import ClauseElement
from sqlalchemy.dialects.postgresql.asyncpg import dialect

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
