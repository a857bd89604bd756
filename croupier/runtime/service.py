"""What the bot and the worker share as processes: logs, signals and exit codes."""

import asyncio
import logging
import os
import re
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import structlog
import uvloop
from structlog.stdlib import ProcessorFormatter
from structlog.typing import EventDict, Processor

from croupier.db.connecting import needing_postgres
from croupier.problem import Problem
from croupier.runtime.metrics import TROUBLE
from croupier.runtime.streams import lossy
from croupier.settings import Settings, load_settings
from croupier.waiting import Away, first_of, patiently

CLEAN_UP_SECONDS = 3
BOT_TOKEN = re.compile(r"(?<=bot)\d+(:|%3A)[\w-]+")


def run_service(serve: Callable[[Settings], Coroutine[Any, Any, None]]) -> None:
    """Runs until SIGTERM or Ctrl-C. A `Problem` ends it with one line and EX_CONFIG."""

    async def stoppable() -> None:
        task = asyncio.create_task(keep_trying(partial(serve, load_settings())))
        loop = asyncio.get_running_loop()

        def stop() -> None:
            # Again and again, since a clean-up can wait for a server that has fallen silent.
            if task.cancel():
                loop.call_later(CLEAN_UP_SECONDS, stop)

        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)
        with suppress(asyncio.CancelledError):
            await task

    configure_logs()
    problem: BaseException | None = None
    try:
        uvloop.run(stoppable())
    except* Problem as problems:
        problem = problems
    if problem:
        print(first_of(problem), file=sys.stderr)
        sys.exit(os.EX_CONFIG)


async def keep_trying(serve: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Starts from the top whenever a server is away, so every step must be safe to repeat."""

    async def attempt() -> None:
        try:
            with needing_postgres():
                # In a task of its own, since a task group that fails marks its task as cancelled.
                await asyncio.create_task(serve())
        except Away:
            # A clean-up that met the outage too has put its error in place of the cancellation.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError from None
            raise

    await patiently(attempt)


def configure_logs() -> None:
    """One logfmt line an event, the libraries' warnings included."""
    sys.stderr = lossy(sys.stderr)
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
