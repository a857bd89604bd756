"""Serves many callers with one query, without making a lone caller wait."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


class Batched(Generic[ItemT, ResultT]):
    """Calls that come while `serve` is running make up its next batch."""

    def __init__(self, serve: Callable[[list[ItemT]], Awaitable[Sequence[ResultT]]]) -> None:
        self._serve = serve
        self._waiting: list[ItemT] = []
        self._latest: asyncio.Task[Sequence[ResultT]] | None = None

    async def __call__(self, item: ItemT) -> ResultT:
        if self._latest is None or not self._waiting:
            self._latest = asyncio.create_task(self._serve_after(self._latest))
        position = len(self._waiting)
        self._waiting.append(item)
        return (await asyncio.shield(self._latest))[position]

    async def _serve_after(
        self, earlier: asyncio.Task[Sequence[ResultT]] | None
    ) -> Sequence[ResultT]:
        if earlier and not earlier.done():
            await asyncio.wait([earlier])
        items, self._waiting = self._waiting, []
        return await self._serve(items)
