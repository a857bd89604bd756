"""Shows what a slow start is waiting for."""

import time
from collections.abc import Awaitable
from typing import Self, TypeVar

import rich.progress
from rich.console import Console

T = TypeVar("T")


class Progress:
    """Spinners on a terminal, and plain lines anywhere else."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
        self._spinners = rich.progress.Progress(
            rich.progress.SpinnerColumn(),
            rich.progress.TextColumn("{task.description}", markup=False),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            disable=not self._console.is_interactive,
        )

    def __enter__(self) -> Self:
        self._spinners.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop_spinning()

    def stop_spinning(self) -> None:
        self._spinners.live.stop()

    def say(self, line: str) -> None:
        self._console.print(line)

    async def step(self, description: str, work: Awaitable[T]) -> T:
        started = time.monotonic()
        spinner = self._spinners.add_task(description)
        if self._spinners.disable:
            self.say(f"{description}...")
        try:
            result = await work
        finally:
            self._spinners.remove_task(spinner)
        self.say(f"{description}: done in {time.monotonic() - started:.1f} s")
        return result
