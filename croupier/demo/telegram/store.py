"""What local Telegram remembers across a restart."""

import pickle
import sqlite3
from dataclasses import fields
from pathlib import Path
from typing import Any


class Store:
    """Plain values by kind and key, each committed as it is written. With no folder, a no-op."""

    def __init__(self, folder: Path | None) -> None:
        self._db: sqlite3.Connection | None = None
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(folder / "telegram.sqlite", isolation_level=None)
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "CREATE TABLE IF NOT EXISTS state (kind, key, value, PRIMARY KEY (kind, key))"
            )

    def put(self, kind: str, key: int | str, value: object) -> None:
        if self._db:
            self._db.execute(
                "REPLACE INTO state VALUES (?, ?, ?)", (kind, key, pickle.dumps(value))
            )

    def put_record(self, kind: str, key: int, record: Any) -> None:
        """Keep a dataclass's arguments, except the server that it belongs to."""
        if self._db:
            names = [each.name for each in fields(record) if each.init and each.name != "telegram"]
            self.put(kind, key, {name: getattr(record, name) for name in names})

    def remove(self, kind: str, key: int) -> None:
        if self._db:
            self._db.execute("DELETE FROM state WHERE kind = ? AND key = ?", (kind, key))

    def load(self, kind: str) -> dict[Any, Any]:
        query = "SELECT key, value FROM state WHERE kind = ? ORDER BY key"
        rows = self._db.execute(query, (kind,)) if self._db else ()
        return {key: pickle.loads(value) for key, value in rows}

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None
