"""Connections, transactions, and the notifications that wake whoever drains a table."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import asyncpg
from pydantic import BaseModel
from pydantic_core import from_json, to_json
from sqlmodel import SQLModel
from sqlmodel.sql.expression import SelectOfScalar

from croupier.db.batching import Batched, ItemT, ResultT
from croupier.db.connecting import OUTAGES as OUTAGES
from croupier.db.connecting import connect
from croupier.db.statements import Query, compiled

ModelT = TypeVar("ModelT", bound=BaseModel)
ValueT = TypeVar("ValueT")

# A toast goes out before the work that a notification wakes, and under load they merge.
NOTIFY_PAUSE_SECONDS = 0.02
# Postgres ends the session of a process that has stopped, which frees its locks.
LEASE = "'10s'"
TIMEOUTS = f"SET idle_in_transaction_session_timeout = {LEASE}; SET lock_timeout = '15s'"


class Sql:
    """SQLModel statements, or SQL with its arguments, on the pool or inside a transaction."""

    def __init__(self, source: Any) -> None:
        self._source = source

    async def flush(self) -> None:
        """Runs before each query, so that it sees every earlier write."""

    async def execute(self, query: Query, *arguments: object) -> None:
        await self.flush()
        await self._source.execute(*compiled(query, arguments))

    async def ping(self) -> None:
        await self.execute("SELECT")

    async def changed(self, query: Query, *arguments: object) -> bool:
        """Runs a write, and says whether it touched any row."""
        await self.flush()
        return not (await self._source.execute(*compiled(query, arguments))).endswith(" 0")

    async def rows(self, query: Query, *arguments: object) -> list[asyncpg.Record]:
        await self.flush()
        rows: list[asyncpg.Record] = await self._source.fetch(*compiled(query, arguments))
        return rows

    async def row(self, query: Query, *arguments: object) -> asyncpg.Record | None:
        await self.flush()
        row: asyncpg.Record | None = await self._source.fetchrow(*compiled(query, arguments))
        return row

    async def value(self, query: Query, *arguments: object) -> Any:
        await self.flush()
        return await self._source.fetchval(*compiled(query, arguments))

    async def all(self, model: type[ModelT], query: Query, *arguments: object) -> list[ModelT]:
        return [read_as(model, row) for row in await self.rows(query, *arguments)]

    async def first(self, model: type[ModelT], query: Query, *arguments: object) -> ModelT | None:
        row = await self.row(query, *arguments)
        return None if row is None else read_as(model, row)

    async def one(self, model: type[ModelT], query: Query, *arguments: object) -> ModelT:
        found = await self.first(model, query, *arguments)
        if found is None:
            raise LookupError(f"no such {model.__name__}")
        return found

    async def scalars(self, query: SelectOfScalar[ValueT]) -> list[ValueT]:
        """Models for `select(Model)`, and plain values for `select(Model.column)`."""
        model = query.column_descriptions[0]["type"]
        if isinstance(model, type) and issubclass(model, SQLModel):
            return await self.all(model, query)  # type: ignore[return-value]
        return [row[0] for row in await self.rows(query)]

    async def scalar(self, query: SelectOfScalar[ValueT]) -> ValueT | None:
        return next(iter(await self.scalars(query)), None)


class Tx(Sql):
    def __init__(self, connection: Any) -> None:
        super().__init__(connection)
        self.channels: set[str] = set()
        # The players whose updates these are, as the updates found them.
        self.players_read: dict[int, Any] = {}
        self.after_commit: list[Callable[[], object]] = []
        self._inserts: dict[str, list[tuple[object, ...]]] = {}

    async def take_time(self) -> None:
        """For a transaction that computes at length, and locks nothing that a player needs."""
        await self.execute("SET LOCAL idle_in_transaction_session_timeout = 0")

    async def lock(self, name: str) -> None:
        """Waits until no other transaction holds `name`."""
        await self.execute("SELECT pg_advisory_xact_lock(hashtext($1))", name)

    def add(self, statement: str, *row: object) -> None:
        """Defers an INSERT that takes an array a column, so that its rows go together."""
        self._inserts.setdefault(statement, []).append(row)

    async def flush(self) -> None:
        inserts, self._inserts = self._inserts, {}
        for statement, rows in inserts.items():
            await self._source.execute(statement, *zip(*rows, strict=True))


class Notification:
    """Set after a commit. One can be lost, so a waiter also looks every second."""

    def __init__(self) -> None:
        self.event = asyncio.Event()

    async def wait(self, seconds: float = 1) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.event.wait()
        self.event.clear()


class Database(Sql):
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", url: str) -> None:
        super().__init__(pool)
        self._url = url
        self._channels_to_notify: set[str] = set()
        self._notifier: asyncio.Task[None] | None = None
        self._batches: dict[object, Batched[Any, Any]] = {}
        self._for_batches = self

    @classmethod
    @asynccontextmanager
    async def open(
        cls, url: str, connections: int = 12, *, timeouts: bool = False
    ) -> AsyncIterator["Database"]:
        """`timeouts` are for the bot and the worker, whose transactions are all short."""
        async with (
            cls._pooled(url, 1, connections, _set_codecs, timeouts) as database,
            cls._pooled(url, 0, connections, _plan_for_keys, timeouts) as database._for_batches,
        ):
            yield database

    @classmethod
    @asynccontextmanager
    async def _pooled(
        cls, url: str, fewest: int, most: int, prepare: Any, timeouts: bool
    ) -> AsyncIterator["Database"]:
        async def init(connection: Any) -> None:
            await prepare(connection)
            if timeouts:
                await connection.execute(TIMEOUTS)

        pool = asyncpg.create_pool(
            url, min_size=fewest, max_size=most, connect=connect, init=init, reset=_keep_as_is
        )
        async with pool:
            database = cls(pool, url)
            try:
                yield database
            finally:
                if database._notifier:
                    await database._notifier

    @asynccontextmanager
    async def transaction(self, *, snapshot: bool = False) -> AsyncIterator[Tx]:
        """With `snapshot`, every query sees the same moment."""
        isolation = "repeatable_read" if snapshot else None
        async with (
            self._source.acquire() as connection,
            connection.transaction(isolation=isolation),
        ):
            tx = Tx(connection)
            yield tx
            await tx.flush()
        for action in tx.after_commit:
            action()
        self._channels_to_notify |= tx.channels
        if self._channels_to_notify and (self._notifier is None or self._notifier.done()):
            self._notifier = asyncio.create_task(self._notify())

    async def batched(
        self,
        serve: Callable[["Database", list[ItemT]], Awaitable[Sequence[ResultT | Exception]]],
        item: ItemT,
        line: Hashable = None,
    ) -> ResultT:
        """Serves the item in one batch with whatever else waits for `serve`. See `Batched`.

        `serve` gets connections of its own, on which each query must have an index to use.
        """
        if serve not in self._batches:
            self._batches[serve] = Batched(partial(serve, self._for_batches))
        result: ResultT = await self._batches[serve](item, line)
        return result

    async def _notify(self) -> None:
        # NOTIFY inside the transaction would take a lock that makes all commits queue.
        with suppress(*OUTAGES):
            while self._channels_to_notify:
                await asyncio.sleep(NOTIFY_PAUSE_SECONDS)
                names, self._channels_to_notify = list(self._channels_to_notify), set()
                await self.execute("SELECT pg_notify(name, '') FROM unnest($1::text[]) name", names)

    @asynccontextmanager
    async def session(self) -> AsyncIterator["DedicatedConnection"]:
        connection = await connect(self._url)
        try:
            await _set_codecs(connection)
            yield DedicatedConnection(connection)
        finally:
            connection.terminate()


class DedicatedConnection(Sql):
    """A connection of its own. Its locks and notifications last as long as its queries succeed."""

    async def listen(self, name: str) -> Notification:
        notification = Notification()
        await self._source.add_listener(name, lambda *_: notification.event.set())
        return notification

    async def lock(self, name: str) -> None:
        """Waits until no other process holds `name`. It lapses unless this one keeps asking."""
        await self.execute(f"SET idle_session_timeout = {LEASE}")
        # A query that blocked would keep its snapshot, and nothing could be vacuumed meanwhile.
        query = "SELECT pg_try_advisory_lock(hashtext($1))"
        while not await self.value(query, name):  # noqa: ASYNC110
            await asyncio.sleep(0.25)

    async def watch(self) -> None:
        """Raises once the connection, and so every lock of this session, is lost."""
        while True:
            await asyncio.sleep(1)
            await self.ping()


def read_as(model: type[ModelT], row: asyncpg.Record | dict[str, Any]) -> ModelT:
    if model.model_config.get("table"):  # SQLModel validates a table's rows only this way.
        return model.model_validate(dict(row))
    found: ModelT = model.__pydantic_validator__.validate_python(dict(row))
    return found


async def _set_codecs(connection: Any) -> None:
    await connection.set_type_codec("numeric", schema="pg_catalog", encoder=str, decoder=int)
    await connection.set_type_codec(
        "json", schema="pg_catalog", encoder=to_json, decoder=from_json, format="binary"
    )


async def _plan_for_keys(connection: Any) -> None:
    """Postgres would plan a query anew for each array of keys, which takes longer than to run it.

    A plan that is kept must not scan a table, which may have been small when it was made.
    """
    await _set_codecs(connection)
    await connection.execute(
        "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off"
    )


async def _keep_as_is(connection: Any) -> None:
    """Nobody leaves session state behind, so the usual reset is a wasted round trip."""
