"""Standard streams that lose what cannot be written, since a full disk must not end a process."""

import io
from typing import Any, TextIO


class _Lossy(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def lossy(stream: TextIO) -> TextIO:
    try:
        raw = _Lossy(stream.fileno(), "w", closefd=False)
    except io.UnsupportedOperation:  # It is kept in memory.
        return stream
    return io.TextIOWrapper(raw, stream.encoding, "backslashreplace", line_buffering=True)
