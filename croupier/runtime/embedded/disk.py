"""Carrying on while the disk is full, and catching up once it has room."""

import asyncio
import errno
import inspect
import tempfile
from collections.abc import Callable
from pathlib import Path

from tenacity import retry, retry_if_exception, wait_fixed

from croupier.runtime.embedded.files import write_private

LOOK_SECONDS = 1
# Far apart, so that a disk on the brink is not reported again and again.
FULL_BELOW = 64 * 1024
ROOM_ABOVE = 4 * 1024 * 1024


def is_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@retry(retry=retry_if_exception(is_full), wait=wait_fixed(LOOK_SECONDS))
async def once_it_fits(write: Callable[[], object]) -> None:
    if inspect.isawaitable(writing := write()):
        await writing


def has_room(folder: Path, size: int = FULL_BELOW) -> bool:
    """Tries it, since the figure for free space knows nothing of quotas and inodes."""
    try:
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        with tempfile.TemporaryFile(dir=nearest) as probe:
            probe.write(bytes(size))
    except OSError as error:
        return not is_full(error)
    return True


async def room(folder: Path) -> None:
    if not has_room(folder):
        while not has_room(folder, ROOM_ABOVE):  # noqa: ASYNC110
            await asyncio.sleep(LOOK_SECONDS)


async def report_if_full(folder: Path, say: Callable[[str], None]) -> None:
    """Returns once there is room."""
    if not has_room(folder):
        say(f"The disk that holds {folder} is full. Croupier will carry on once it has room.")
        await room(folder)
        say("The disk has room again. Log lines from while it was full may be missing.")


async def watch_disk(folder: Path, say: Callable[[str], None]) -> None:
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        await report_if_full(folder, say)


class Record:
    """A file about what is running. On a full disk it stays as it was, until the newest fits."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._late: asyncio.Task[None] | None = None

    def write(self, text: str) -> None:
        self._give_up()
        try:
            write_private(self.path, text)
        except OSError as error:
            if not is_full(error):
                raise
            self._late = asyncio.create_task(once_it_fits(lambda: write_private(self.path, text)))

    def remove(self) -> None:
        self._give_up()
        self.path.unlink(missing_ok=True)

    def _give_up(self) -> None:
        if self._late:
            self._late.cancel()
