"""Telegram's flood control."""

import math
import time
from collections import defaultdict, deque

from croupier.demo.telegram.wire import too_many_requests

_PRIVATE_BURST = 5


class _Window:
    """At most so many calls in any so many seconds."""

    def __init__(self, calls: int, seconds: float) -> None:
        self._calls, self._seconds = calls, seconds
        self._times: deque[float] = deque(maxlen=calls)

    def wait(self, now: float) -> float:
        return self._times[0] + self._seconds - now if len(self._times) == self._calls else 0

    def spend(self, now: float) -> None:
        self._times.append(now)


class _Bucket:
    """One call a second, with a short burst."""

    def __init__(self) -> None:
        self._full_at = 0.0

    def wait(self, now: float) -> float:
        return self._full_at - now - (_PRIVATE_BURST - 1)

    def spend(self, now: float) -> None:
        self._full_at = max(self._full_at, now) + 1


class Limits:
    def __init__(self) -> None:
        self._bot = _Window(30, 1)
        self._groups: defaultdict[int, _Window] = defaultdict(lambda: _Window(20, 60))
        self._private: defaultdict[int, _Bucket] = defaultdict(_Bucket)

    def spend(self, chat_id: int | None) -> None:
        """Count a call against the bot and, unless it is ephemeral, its chat; or refuse it."""
        budgets: list[_Window | _Bucket] = [self._bot]
        if chat_id is not None:
            budgets.append(self._private[chat_id] if chat_id > 0 else self._groups[chat_id])
        now = time.monotonic()
        if (wait := max(budget.wait(now) for budget in budgets)) > 0:
            raise too_many_requests(math.ceil(wait))
        for budget in budgets:
            budget.spend(now)
