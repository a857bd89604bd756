"""What was done and said, one JSON object a line. It is all that the auditor knows of the play."""

import json
import time
from collections import Counter
from typing import TextIO


class Journal:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self.counts: Counter[str] = Counter()

    def note(self, event: str, **facts: object) -> None:
        self.counts[event] += 1
        entry = {"at": round(time.time(), 3), "event": event, **facts}
        print(json.dumps(entry, ensure_ascii=False), file=self._file)
