"""Drains the outbox: one lane a chat, the most urgent letter first, within the budgets."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import structlog
from aiogram.exceptions import TelegramNetworkError, TelegramRetryAfter

from croupier.db.database import OUTAGES, Bell, Database
from croupier.games.moves import Role
from croupier.messaging.outbox import BELL, StoredLetter
from croupier.play.uptime import OUTBOX_LOCK
from croupier.telegram.sending.budget import BotBudget, ChatBudget, Priority
from croupier.telegram.sending.sender import Sender

log = structlog.get_logger()

PRIORITIES = {
    Role.WITNESS: Priority.URGENT,
    Role.PROMPT: Priority.URGENT,
    Role.RESULT: Priority.URGENT,
    Role.NOTICE: Priority.NEWS,
    Role.CLEANUP: Priority.NEWS,
    Role.REPLY: Priority.REPLY,
}
# Players press at about the same time, and one edit of the card can show them all.
SETTLE_SECONDS = 0.3
# How long another game's announcement or result lets turn prompts go before it.
GIVES_WAY_SECONDS = 15
MOST_FAILURES = 20
LONGEST_PAUSE_SECONDS = 60
BUDGET_MEMORY_SECONDS = 61

PENDING = """
SELECT * FROM outbox WHERE done_at IS NULL AND id NOT IN (SELECT unnest($1::bigint[])) ORDER BY id
"""
RECENT = """
SELECT user_id, group_id, done_at FROM outbox
WHERE done_at > now() - make_interval(secs => $1) AND chat_id IS NOT NULL ORDER BY done_at
"""


@dataclass(eq=False)
class Parcel:
    """Letters that one message answers: the edits of one card merge."""

    letters: list[StoredLetter]
    failures: int = 0
    not_before: float = 0

    @property
    def letter(self) -> StoredLetter:
        return next((each for each in self.letters if each.facts.get("new")), self.letters[-1])

    @property
    def priority(self) -> Priority:
        letter = self.letter
        if letter.role in (Role.CARD, Role.FRAME) and letter.facts.get("new"):
            is_news = any(e.facts.get("new") and not e.facts.get("again") for e in self.letters)
            return Priority.NEWS if is_news else Priority.REPLY
        return PRIORITIES.get(letter.role, Priority.SPARE)

    def merges_with(self, letter: StoredLetter) -> bool:
        first = self.letters[0]
        same = (letter.game_id, letter.kind) == (first.game_id, first.kind)
        return same and letter.role in (Role.CARD, Role.FRAME)


@dataclass
class Lane:
    budget: ChatBudget
    parcels: list[Parcel] = field(default_factory=list)
    bell: Bell = field(default_factory=Bell)
    held_until: float = 0
    used_at: float = 0
    is_running: bool = False

    def rank(self, parcel: Parcel, now: float) -> tuple[Priority, bool]:
        """The budget keeps only one urgent message ready, and a turn's clock is running."""
        letter = parcel.letter
        goes_first = letter.role is Role.PROMPT and all(
            other.game_id != letter.game_id
            and now - other.created_at.timestamp() < GIVES_WAY_SECONDS
            for other in (each.letter for each in self.parcels)
            if other.role in (Role.WITNESS, Role.RESULT)
        )
        return parcel.priority, not goes_first


class Courier:
    """Only one runs at a time, which is what makes the budgets hold across workers."""

    def __init__(self, database: Database, sender: Sender, rate_limits: bool) -> None:
        self._database = database
        self._sender = sender
        self._bot_budget = BotBudget() if rate_limits else None
        self._lanes: dict[tuple[bool, int], Lane] = {}
        self._in_hand: set[int] = set()

    async def run(self, heartbeat: Callable[[], object]) -> None:
        async with self._database.session() as session, asyncio.TaskGroup() as tasks:
            tasks.create_task(self._tidy(heartbeat))
            await session.lock(OUTBOX_LOCK)
            bell = await session.listen(BELL)
            for row in await session.rows(RECENT, BUDGET_MEMORY_SECONDS):
                self._spend(self._lane(row["user_id"], row["group_id"]), row["done_at"].timestamp())
            while True:
                for letter in await session.all(StoredLetter, PENDING, list(self._in_hand)):
                    lane = self._take(letter)
                    if not lane.is_running:
                        lane.is_running = True
                        tasks.create_task(self._drain(lane))
                await bell.wait()

    async def _tidy(self, heartbeat: Callable[[], object]) -> None:
        while True:
            heartbeat()
            cutoff = time.time() - BUDGET_MEMORY_SECONDS
            self._lanes = {
                key: lane
                for key, lane in self._lanes.items()
                if lane.is_running or lane.used_at > cutoff
            }
            await asyncio.sleep(1)

    def _lane(self, user_id: int | None, group_id: int | None) -> Lane:
        key = (user_id is None, user_id or group_id or 0)
        if key not in self._lanes:
            self._lanes[key] = Lane(ChatBudget(is_group=user_id is None))
        return self._lanes[key]

    def _take(self, letter: StoredLetter) -> Lane:
        self._in_hand.add(letter.id)
        lane = self._lane(letter.user_id, letter.group_id)
        if parcel := next((each for each in lane.parcels if each.merges_with(letter)), None):
            parcel.letters.append(letter)
        else:
            is_edit = letter.role is Role.CARD and not letter.facts.get("new")
            lane.parcels.append(
                Parcel([letter], not_before=time.time() + SETTLE_SECONDS if is_edit else 0)
            )
        lane.bell.rung.set()
        return lane

    async def _drain(self, lane: Lane) -> None:
        while lane.parcels:
            now = time.time()
            parcel = min(
                lane.parcels, key=lambda p: (max(self._due(lane, p), now), lane.rank(p, now))
            )
            if (wait := self._due(lane, parcel) - now) > 0:
                await lane.bell.wait(wait)
                continue
            position = lane.parcels.index(parcel)
            del lane.parcels[position]
            if await self._deliver(lane, parcel):
                self._in_hand.difference_update(letter.id for letter in parcel.letters)
            else:
                lane.parcels.insert(position, parcel)
        lane.is_running = False

    def _due(self, lane: Lane, parcel: Parcel) -> float:
        budget = lane.budget.free_at(parcel.priority) if self._bot_budget else 0
        return max(budget, lane.held_until, parcel.not_before)

    def _spend(self, lane: Lane, at: float) -> None:
        lane.used_at = at
        lane.budget.spend(at)

    async def _deliver(self, lane: Lane, parcel: Parcel) -> bool:
        """False if the parcel is to be tried again."""
        letter, priority = parcel.letter, parcel.priority
        letters = [letter, *(other for other in parcel.letters if other is not letter)]
        if self._bot_budget:
            await self._bot_budget.take(priority)
        called = True
        try:
            called = await self._sender.deliver(letters)
        except TelegramRetryAfter as flood:
            lane.held_until = time.time() + flood.retry_after
            return False
        except Exception as error:
            log.warning("a letter failed", letter=letter.id, kind=letter.kind, exc_info=True)
            parcel.failures += 1
            parcel.not_before = time.time() + min(
                2 ** min(parcel.failures, 9) / 4, LONGEST_PAUSE_SECONDS
            )
            passing = isinstance(error, (TelegramNetworkError, *OUTAGES))
            if passing or letter.role is Role.RESULT or parcel.failures < MOST_FAILURES:
                return False
            await self._sender.drop(letters)
        finally:
            if called:
                self._spend(lane, time.time())
            if self._bot_budget:
                self._bot_budget.give_back(priority, called)
        return True
