"""Serves many callers with one query or transaction, without making a lone caller wait."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

# A batch that waits for a lock must not hold up all later ones.
PATIENCE_SECONDS = 0.2


@dataclass(frozen=True)
class Call(Generic[ItemT, ResultT]):
    item: ItemT
    line: Hashable
    answer: asyncio.Future[ResultT]


class Batched(Generic[ItemT, ResultT]):
    """Calls that come while `serve` is running make up its next batch.

    `serve` answers each item with a result, or with an error for that caller. If it raises, the
    batch is served again in parts, until the error has reached only the caller who causes it.
    """

    def __init__(
        self, serve: Callable[[list[ItemT]], Awaitable[Sequence[ResultT | Exception]]]
    ) -> None:
        self._serve = serve
        self._waiting: list[Call[ItemT, ResultT]] = []
        self._running: set[asyncio.Task[None]] = set()

    async def __call__(self, item: ItemT, line: Hashable = None) -> ResultT:
        """Calls of one `line` keep their order."""
        if not self._waiting:
            task = asyncio.create_task(self._serve_after(set(self._running)))
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        answer: asyncio.Future[ResultT] = asyncio.get_running_loop().create_future()
        self._waiting.append(Call(item, line, answer))
        return await answer

    async def _serve_after(self, earlier: set[asyncio.Task[None]]) -> None:
        if earlier:
            await asyncio.wait(
                earlier, timeout=PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
        calls, self._waiting = self._waiting, []
        await self._answer(calls)

    async def _answer(self, calls: list[Call[ItemT, ResultT]]) -> None:
        results: Sequence[ResultT | Exception]
        try:
            results = await self._serve([call.item for call in calls])
        except Exception as error:
            results = [error]
        if len(results) < len(calls):
            await self._answer_in_parts(calls)
            return
        for call, result in zip(calls, results, strict=True):
            if call.answer.cancelled():
                continue
            if isinstance(result, Exception):
                call.answer.set_exception(result)
            else:
                call.answer.set_result(result)

    async def _answer_in_parts(self, calls: list[Call[ItemT, ResultT]]) -> None:
        lines = defaultdict(list)
        for call in calls:
            lines[call.line].append(call)
        if len(lines) > 1:
            await asyncio.gather(*map(self._answer, lines.values()))
        else:
            await self._answer(calls[: len(calls) // 2])
            await self._answer(calls[len(calls) // 2 :])
