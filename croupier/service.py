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
from structlog.stdlib import ProcessorFormatter
from structlog.typing import EventDict, Processor

from croupier.metrics import TROUBLE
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
    """One logfmt line an event, the libraries' warnings included."""
    render: list[Processor] = [
        structlog.processors.add_log_level,
        _count_trouble,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        structlog.processors.LogfmtRenderer(key_order=["timestamp", "level", "event"]),
        # The token is part of every URL that the Bot API is called at.
        lambda _logger, _level, line: BOT_TOKEN.sub("…", str(line)),
    ]
    structlog.configure(
        processors=render,
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    libraries = ProcessorFormatter(
        foreign_pre_chain=[structlog.stdlib.add_logger_name],
        processors=[ProcessorFormatter.remove_processors_meta, *render],
    )
    logging.basicConfig(level=logging.WARNING)
    logging.root.handlers[0].setFormatter(libraries)


def _count_trouble(_logger: object, _method: str, event: EventDict) -> EventDict:
    if event["level"] not in ("debug", "info"):
        # A library words each message anew, so only its name makes a label.
        TROUBLE.labels(event["level"], event.get("logger") or event["event"]).inc()
    return event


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
                log.warning(f"waiting for {name}", error=repr(error))
            await asyncio.sleep(0.1)
