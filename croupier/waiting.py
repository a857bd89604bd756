"""Waiting for a server that is starting, restarting or briefly away."""

import math
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, wait_incrementing

ResultT = TypeVar("ResultT")

REMINDER_SECONDS = 30
# Quick at first, since an embedded server is up within seconds.
PAUSES = wait_incrementing(start=0.1, increment=0.01, max=2)

log = structlog.get_logger()


class Away(Exception):
    """A server gave no usable answer, and may give one later. The cause holds no secret."""

    def __init__(self, server: str, cause: object, retry_after: float = 0) -> None:
        super().__init__(str(cause).partition("\n")[0] or "no answer")
        self.server = server
        self.retry_after = retry_after


async def patiently(attempt: Callable[[], Awaitable[ResultT]]) -> ResultT:
    """Repeats `attempt` for as long as it raises `Away`."""
    logged_at: dict[str, float] = {}

    def report(state: RetryCallState) -> None:
        away, now = _away(state), time.monotonic()
        if now - logged_at.get(away.server, -math.inf) >= REMINDER_SECONDS:
            logged_at[away.server] = now
            log.warning(f"waiting for {away.server}", cause=str(away))

    retrying = AsyncRetrying(
        retry=retry_if_exception_type(Away),
        wait=lambda state: max(PAUSES(state), _away(state).retry_after),
        before_sleep=report,
    )
    return await retrying(attempt)


def _away(state: RetryCallState) -> Away:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, Away)
    return error


def first_of(error: BaseException) -> BaseException:
    """The error itself, or the first in a task group's."""
    return first_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
