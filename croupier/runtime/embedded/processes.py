"""Child processes that are restarted when they die and do not outlive their parent."""

import asyncio
import ctypes
import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil

from croupier.problem import Problem
from croupier.runtime.embedded.disk import Record, has_room, once_it_fits, room
from croupier.runtime.embedded.files import append_whole, last_line

POLL_SECONDS = 0.05
START_SECONDS = 120
STOP_SECONDS = 10
PR_SET_PDEATHSIG = 1

_libc = ctypes.CDLL(None)
_ports_given: set[int] = set()


def free_port() -> int:
    """A loopback port below the range from which the system serves outgoing connections."""
    while True:
        port = random.SystemRandom().randrange(15000, 32000)
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            if port not in _ports_given:
                _ports_given.add(port)
                return port


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def end(process: psutil.Process, stop: signal.Signals) -> None:
    """Asks a process to stop, and kills it if it takes too long."""
    deadline = time.monotonic() + STOP_SECONDS
    with suppress(psutil.NoSuchProcess):
        process.send_signal(stop)
        while is_alive(process):
            if time.monotonic() > deadline:
                process.kill()
            await asyncio.sleep(POLL_SECONDS)


def _identity(process: psutil.Process) -> str:
    """A process ID is used again, so it counts only together with the start time."""
    return f"{process.pid} {process.create_time()}"


class Child:
    """A program that keeps `NAME.log` and, while it runs, `NAME.pid` in `directory`.

    The caller makes sure that nobody else runs a child of this name there.
    """

    def __init__(
        self,
        name: str,
        command: Sequence[str | Path],
        directory: Path,
        stop: signal.Signals = signal.SIGTERM,
        **popen_options: Any,
    ) -> None:
        self.name = name
        self.log = directory / f"{name}.log"
        self._record = Record(directory / f"{name}.pid")
        self._command = command
        self._stop = stop
        self._popen_options: dict[str, Any] = {"stdin": subprocess.DEVNULL} | popen_options

    async def __aenter__(self) -> Self:
        await self.end_leftover()
        self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self.process.poll() is None:
            await end(psutil.Process(self.process.pid), self._stop)
        self.process.wait()
        self._record.remove()

    async def end_leftover(self) -> None:
        """Ends what a parent that was killed left running."""
        with suppress(FileNotFoundError, psutil.NoSuchProcess):
            recorded = self._record.path.read_text()
            process = psutil.Process(int(recorded.split()[0]))
            if _identity(process) == recorded:
                await end(process, self._stop)

    def start(self) -> None:
        with self.log.open("ab") as log:
            self._spawn(log.fileno())

    def _spawn(self, output: int) -> None:
        self.process = subprocess.Popen(
            self._command,
            stdout=output,
            stderr=subprocess.STDOUT,
            # Ctrl-C then reaches the parent alone, which stops its children in order.
            start_new_session=True,
            preexec_fn=self._stop_with_parent,
            **self._popen_options,
        )
        self._record.write(_identity(psutil.Process(self.process.pid)))

    def last_line(self) -> str:
        return last_line(self.log)

    def _stop_with_parent(self) -> None:
        if sys.platform == "linux":
            _libc.prctl(PR_SET_PDEATHSIG, int(self._stop))

    async def ended(self) -> int:
        while (code := self.process.poll()) is None:  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)
        return code

    async def until(self, ready: Callable[[], Awaitable[bool]]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not await ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise ChildFailed(self)
            await asyncio.sleep(POLL_SECONDS)


class FollowedChild(Child):
    """Its output comes through a pipe, so `on_line` gets every line even if the log cannot."""

    on_line: Callable[[str], None]

    def start(self) -> None:
        self._spawn(subprocess.PIPE)
        assert self.process.stdout
        self._pipe, self._unfinished, self._last = self.process.stdout, b"", ""
        os.set_blocking(self._pipe.fileno(), False)
        asyncio.get_running_loop().add_reader(self._pipe, self._read)

    def last_line(self) -> str:
        return self._last

    async def ended(self) -> int:
        code = await super().ended()
        self._close()
        return code

    async def __aexit__(self, *_: object) -> None:
        await super().__aexit__()
        self._close()

    def _read(self) -> None:
        if (output := self._pipe.read()) == b"":
            asyncio.get_running_loop().remove_reader(self._pipe)
        self._take(output or b"")

    def _close(self) -> None:
        if not self._pipe.closed:
            asyncio.get_running_loop().remove_reader(self._pipe)
            with self._pipe:
                self._take(self._pipe.read() or b"")
            if self._unfinished:
                self._take(b"\n")

    def _take(self, output: bytes) -> None:
        lines, newline, self._unfinished = (self._unfinished + output).rpartition(b"\n")
        if newline:
            with suppress(OSError):
                append_whole(self.log, lines + newline)
            for line in lines.decode(errors="replace").split("\n"):
                self._last = line or self._last
                self.on_line(line)


class ChildFailed(Problem):
    def __init__(self, child: Child) -> None:
        cause = child.last_line() if has_room(child.log.parent) else "the disk is full"
        super().__init__(f"{child.name} failed: {cause} (see {child.log})")


@asynccontextmanager
async def serving(child: Child, ready: Callable[[], Awaitable[bool]]) -> AsyncIterator[None]:
    """Runs a server for the length of the block, starting it again whenever it dies."""

    async def again() -> None:
        await room(child.log.parent)
        await once_it_fits(child.start)

    async def has_started() -> bool:
        try:
            await child.until(ready)
        except ChildFailed:
            if has_room(child.log.parent):
                raise
            child.process.kill()
            await child.ended()
            return False
        return True

    async def revive() -> None:
        while True:
            await child.ended()
            await asyncio.sleep(1)
            await again()

    async with child:
        while not await has_started():
            await again()
        reviving = asyncio.create_task(revive())
        try:
            yield
        finally:
            reviving.cancel()
