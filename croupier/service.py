"""What the bot and the worker share as processes: logs, signals and exit codes."""

import asyncio
import logging
import os
import re
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

import structlog
import uvloop

from croupier.problem import Problem
from croupier.settings import Settings, load_settings

ResultT = TypeVar("ResultT")

BOT_TOKEN = re.compile(r"(?<=bot)\d+(:|%3A)[\w-]+")

log = structlog.get_logger()


def run_service(serve: Callable[[Settings], Coroutine[Any, Any, None]]) -> None:
    """Runs until SIGTERM or Ctrl-C. A `Problem` ends it with one line and EX_CONFIG."""

    async def stoppable() -> None:
        task = asyncio.create_task(serve(load_settings()))
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        with suppress(asyncio.CancelledError):
            await task

    configure_logs()
    problem: BaseException | None = None
    try:
        uvloop.run(stoppable())
    except* Problem as problems:
        problem = problems
    if problem:
        while isinstance(problem, BaseExceptionGroup):
            problem = problem.exceptions[0]
        print(problem, file=sys.stderr)
        sys.exit(os.EX_CONFIG)


def configure_logs() -> None:
    logging.basicConfig(level=logging.WARNING)
    logging.root.handlers[0].setFormatter(_WithoutToken("%(levelname)s %(name)s %(message)s"))
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            structlog.processors.LogfmtRenderer(key_order=["timestamp", "level", "event"]),
            lambda _logger, _level, line: BOT_TOKEN.sub("…", str(line)),
        ],
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )


class _WithoutToken(logging.Formatter):
    """The token is part of every URL that the Bot API is called at."""

    def format(self, record: logging.LogRecord) -> str:
        return BOT_TOKEN.sub("…", super().format(record))


async def once_up(
    name: str, attempt: Callable[[], Awaitable[ResultT]], errors: tuple[type[Exception], ...]
) -> ResultT:
    """Waits for a server that may still be starting."""
    failures = 0
    while True:
        try:
            return await attempt()
        except errors as error:
            failures += 1
            if failures % 100 == 0:
                log.warning(f"waiting for {name}", error=type(error).__name__)
            await asyncio.sleep(0.1)
