"""The steps that every game's workflow is told in.

A step waits for a timer, then asks Postgres to do what is due. Postgres answers with the game's
status, and so do signals, so replaying, resetting or restarting a workflow changes nothing.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from temporalio import workflow
from temporalio.common import RetryPolicy

from activities.games import GameActivities
from croupier.games.status import Status
from croupier.temporal.signals import SIGNAL
from workflows.display import index_stage, show_table

STEP_TIMEOUT = timedelta(seconds=15)
RETRY = RetryPolicy(initial_interval=timedelta(seconds=0.5), maximum_interval=timedelta(seconds=5))
SHORTEST_PAUSE, LATE_PAUSE, LONGEST_PAUSE = 0.1, 1, 10
BACKLOG_PAUSE = 0.5


def _next_pause(pause: float, before: Status, after: Status) -> float:
    if after.version == before.version:
        # No progress: the beacon is late, or earlier presses have yet to be handled.
        return min(max(2 * pause, SHORTEST_PAUSE), LONGEST_PAUSE)
    # The same alarm waits for a crowd's earlier moves. Asking at once would only slow them down.
    is_waiting = (after.alarm, after.alarm_at) == (before.alarm, before.alarm_at)
    return BACKLOG_PAUSE if is_waiting else 0


class GameWorkflow:
    def __init__(self, status: Status) -> None:
        self.status = status
        show_table(status)

    @workflow.signal(name=SIGNAL)
    def hear(self, status: Status) -> None:
        newest = status if status.version > self.status.version else self.status
        # Only signals bring names, and a timer's answer can overtake one.
        names = self.status.names | status.names
        seated = {id: names[id] for id in map(str, newest.players) if id in names}
        self.status = replace(newest, names=seated)
        show_table(self.status)

    @workflow.query
    def state(self) -> Status:
        return self.status

    async def wait_for_lobby(self) -> None:
        """Until the roster closes, or the game is cancelled or expires."""
        await self.keep_time(lambda: self.status.stage == "open", self._ring_alarm)

    async def wait_for_announcement(self) -> None:
        """Until Telegram has dated it, which fixes the beacon round, or that takes too long."""
        await self.play("no_witness")

    async def wait_for_beacon(self) -> None:
        """Until the beacon comes, or the stall window has passed without it."""
        await self.keep_time(lambda: self.status.stage == "closed", self._fetch_beacon)

    async def play(self, *alarms: str) -> None:
        """Rings these alarms, for as long as the next one is among them."""
        await self.keep_time(lambda: self.status.alarm in alarms, self._ring_alarm)

    async def keep_time(
        self, going_on: Callable[[], bool], act: Callable[[], Awaitable[Status]]
    ) -> None:
        pause = 0.0
        while going_on():
            if workflow.info().is_continue_as_new_suggested():
                workflow.continue_as_new(self.status)
            before = self.status
            self._index(is_late=pause > LATE_PAUSE)
            await self._sleep_until_alarm(pause)
            # A signal may have moved the alarm meanwhile.
            if going_on() and (self.status.alarm_at or 0) <= workflow.time() + SHORTEST_PAUSE:
                self.hear(await act())
            pause = _next_pause(pause, before, self.status)
        self._index()

    def _index(self, is_late: bool = False) -> None:
        """A game is closed for seconds only, which is not worth indexing unless it drags on."""
        if self.status.stage != "closed" or is_late:
            index_stage(self.status.stage, self.status.players)

    async def _sleep_until_alarm(self, at_least: float) -> None:
        """An alarm that moves later does not restart the timer, which would cost history."""
        stage, alarm_at = self.status.stage, self.status.alarm_at or 0
        seconds = max(alarm_at - workflow.time(), at_least)
        if seconds > 0:
            with suppress(TimeoutError):
                await workflow.wait_condition(
                    lambda: (
                        self.status.stage != stage
                        or (self.status.alarm_at or 0) < alarm_at
                        # Signals alone can fill the history during a long wait.
                        or workflow.info().is_continue_as_new_suggested()
                    ),
                    timeout=seconds,
                    timeout_summary=self.status.alarm,
                )

    async def _ring_alarm(self) -> Status:
        return await workflow.execute_local_activity_method(
            GameActivities.ring_alarm,
            self.status.game_id,
            start_to_close_timeout=STEP_TIMEOUT,
            retry_policy=RETRY,
            summary=self.status.alarm,
        )

    async def _fetch_beacon(self) -> Status:
        # Local, though it calls a relay: it is short, and no signal matters until it is done.
        return await workflow.execute_local_activity_method(
            GameActivities.fetch_beacon,
            self.status.game_id,
            start_to_close_timeout=STEP_TIMEOUT,
            retry_policy=RETRY,
            summary="draw",
        )
