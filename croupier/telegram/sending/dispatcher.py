"""Drains the outbox: one queue a chat, the most urgent message first, within the budgets."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import structlog
from aiogram.exceptions import TelegramNetworkError, TelegramRetryAfter

from croupier.db.database import OUTAGES, Database, Notification
from croupier.games.moves import MessageRole
from croupier.messaging.outbox import CHANNEL, QueuedMessage, pending, recently_sent
from croupier.play.uptime import OUTBOX_LOCK
from croupier.telegram.sending.budget import BotBudget, ChatBudget, Priority
from croupier.telegram.sending.sender import Sender

log = structlog.get_logger()

PRIORITIES = {
    MessageRole.WITNESS: Priority.URGENT,
    MessageRole.PROMPT: Priority.URGENT,
    MessageRole.RESULT: Priority.URGENT,
    MessageRole.NOTICE: Priority.NOTICE,
    MessageRole.CLEANUP: Priority.NOTICE,
    MessageRole.REPLY: Priority.REPLY,
}
# Players press at about the same time, and one edit of the card can show them all.
SETTLE_SECONDS = 0.3
# How long another game's announcement or result lets turn prompts go before it.
GIVES_WAY_SECONDS = 15
MOST_FAILURES = 20
LONGEST_PAUSE_SECONDS = 60
BUDGET_MEMORY_SECONDS = 61


@dataclass(eq=False)
class MergedMessages:
    """Messages that one message answers: the edits of one card merge."""

    messages: list[QueuedMessage]
    failures: int = 0
    not_before: float = 0

    @property
    def outgoing(self) -> QueuedMessage:
        return next((each for each in self.messages if each.facts.get("new")), self.messages[-1])

    @property
    def priority(self) -> Priority:
        outgoing = self.outgoing
        if outgoing.role in (MessageRole.CARD, MessageRole.FRAME) and outgoing.facts.get("new"):
            is_first = any(e.facts.get("new") and not e.facts.get("again") for e in self.messages)
            return Priority.NOTICE if is_first else Priority.REPLY
        return PRIORITIES.get(outgoing.role, Priority.SPARE)

    def merges_with(self, outgoing: QueuedMessage) -> bool:
        first = self.messages[0]
        same = (outgoing.game_id, outgoing.kind) == (first.game_id, first.kind)
        return same and outgoing.role in (MessageRole.CARD, MessageRole.FRAME)


@dataclass
class ChatQueue:
    budget: ChatBudget
    waiting: list[MergedMessages] = field(default_factory=list)
    notification: Notification = field(default_factory=Notification)
    held_until: float = 0
    used_at: float = 0
    is_running: bool = False

    def rank(self, merged: MergedMessages, now: float) -> tuple[Priority, bool]:
        """The budget keeps only one urgent message ready, and a turn's clock is running."""
        outgoing = merged.outgoing
        goes_first = outgoing.role is MessageRole.PROMPT and all(
            other.game_id != outgoing.game_id
            and now - other.created_at.timestamp() < GIVES_WAY_SECONDS
            for other in (each.outgoing for each in self.waiting)
            if other.role in (MessageRole.WITNESS, MessageRole.RESULT)
        )
        return merged.priority, not goes_first


class OutboxDispatcher:
    """Only one runs at a time, which is what makes the budgets hold across workers."""

    def __init__(self, database: Database, sender: Sender, rate_limits: bool) -> None:
        self._database = database
        self._sender = sender
        self._bot_budget = BotBudget() if rate_limits else None
        self._queues: dict[tuple[bool, int], ChatQueue] = {}
        self._in_hand: set[int] = set()

    async def run(self, heartbeat: Callable[[], object]) -> None:
        async with self._database.session() as session, asyncio.TaskGroup() as tasks:
            tasks.create_task(self._tidy(heartbeat))
            await session.lock(OUTBOX_LOCK)
            notification = await session.listen(CHANNEL)
            for user_id, group_id, at in await recently_sent(session, BUDGET_MEMORY_SECONDS):
                self._spend(self._queue_of(user_id, group_id), at.timestamp())
            while True:
                for outgoing in await pending(session, self._in_hand):
                    queue = self._take(outgoing)
                    if not queue.is_running:
                        queue.is_running = True
                        tasks.create_task(self._drain(queue))
                await notification.wait()

    async def _tidy(self, heartbeat: Callable[[], object]) -> None:
        while True:
            heartbeat()
            cutoff = time.time() - BUDGET_MEMORY_SECONDS
            self._queues = {
                key: queue
                for key, queue in self._queues.items()
                if queue.is_running or queue.used_at > cutoff
            }
            await asyncio.sleep(1)

    def _queue_of(self, user_id: int | None, group_id: int | None) -> ChatQueue:
        key = (user_id is None, user_id or group_id or 0)
        if key not in self._queues:
            self._queues[key] = ChatQueue(ChatBudget(is_group=user_id is None))
        return self._queues[key]

    def _take(self, outgoing: QueuedMessage) -> ChatQueue:
        self._in_hand.add(outgoing.id)
        queue = self._queue_of(outgoing.user_id, outgoing.group_id)
        if merged := next((each for each in queue.waiting if each.merges_with(outgoing)), None):
            merged.messages.append(outgoing)
        else:
            is_edit = outgoing.role is MessageRole.CARD and not outgoing.facts.get("new")
            queue.waiting.append(
                MergedMessages(
                    [outgoing], not_before=time.time() + SETTLE_SECONDS if is_edit else 0
                )
            )
        queue.notification.event.set()
        return queue

    async def _drain(self, queue: ChatQueue) -> None:
        while queue.waiting:
            now = time.time()
            merged = min(
                queue.waiting, key=lambda p: (max(self._due(queue, p), now), queue.rank(p, now))
            )
            if (wait := self._due(queue, merged) - now) > 0:
                await queue.notification.wait(wait)
                continue
            position = queue.waiting.index(merged)
            del queue.waiting[position]
            if await self._deliver(queue, merged):
                self._in_hand.difference_update(outgoing.id for outgoing in merged.messages)
            else:
                queue.waiting.insert(position, merged)
        queue.is_running = False

    def _due(self, queue: ChatQueue, merged: MergedMessages) -> float:
        budget = queue.budget.free_at(merged.priority) if self._bot_budget else 0
        return max(budget, queue.held_until, merged.not_before)

    def _spend(self, queue: ChatQueue, at: float) -> None:
        queue.used_at = at
        queue.budget.spend(at)

    async def _deliver(self, queue: ChatQueue, merged: MergedMessages) -> bool:
        """False if the message is to be tried again."""
        outgoing, priority = merged.outgoing, merged.priority
        messages = [outgoing, *(other for other in merged.messages if other is not outgoing)]
        if self._bot_budget:
            await self._bot_budget.take(priority)
        called = True
        try:
            called = await self._sender.deliver(messages)
        except TelegramRetryAfter as flood:
            queue.held_until = time.time() + flood.retry_after
            return False
        except Exception as error:
            log.warning("a message failed", message=outgoing.id, kind=outgoing.kind, exc_info=True)
            merged.failures += 1
            merged.not_before = time.time() + min(
                2 ** min(merged.failures, 9) / 4, LONGEST_PAUSE_SECONDS
            )
            passing = isinstance(error, (TelegramNetworkError, *OUTAGES))
            if passing or outgoing.role is MessageRole.RESULT or merged.failures < MOST_FAILURES:
                return False
            await self._sender.drop(messages)
        finally:
            if called:
                self._spend(queue, time.time())
            if self._bot_budget:
                self._bot_budget.give_back(priority, called)
        return True
