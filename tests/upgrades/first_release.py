"""The Dice workflow of release 0.1.0, less what only a long or a late game needs."""

from contextlib import suppress
from datetime import timedelta

from temporalio import workflow

from croupier.temporal.client import PLAYER, STAGE


@workflow.defn(name="Dice", sandboxed=False)
class FirstDiceWorkflow:
    @workflow.init
    def __init__(self, status: dict) -> None:
        self.status = status

    @workflow.signal(name="wake")
    def hear(self, status: dict) -> None:
        if status["version"] > self.status["version"]:
            self.status = status

    @workflow.run
    async def run(self, status: dict) -> dict:
        await self.keep_time(lambda: self.status["stage"] == "open", "ring_alarm")
        await self.keep_time(lambda: self.status["alarm"] == "no_witness", "ring_alarm")
        await self.keep_time(lambda: self.status["stage"] == "closed", "fetch_beacon")
        await self.keep_time(lambda: self.status["alarm"] in ("warn", "auto_roll"), "ring_alarm")
        return self.status

    async def keep_time(self, going_on, activity):
        while going_on():
            self.index()
            await self.sleep_until_alarm()
            if going_on() and self.status["alarm_at"] <= workflow.time() + 0.1:
                self.hear(
                    await workflow.execute_local_activity(
                        activity,
                        self.status["game_id"],
                        start_to_close_timeout=timedelta(seconds=15),
                    )
                )
        self.index()

    def index(self):
        stage, players = self.status["stage"], list(map(str, self.status["players"]))
        if stage not in ("closed", workflow.info().typed_search_attributes.get(STAGE)):
            workflow.upsert_search_attributes([STAGE.value_set(stage), PLAYER.value_set(players)])

    async def sleep_until_alarm(self):
        stage, at = self.status["stage"], self.status["alarm_at"]
        if (seconds := at - workflow.time()) > 0:
            with suppress(TimeoutError):
                await workflow.wait_condition(
                    lambda: self.status["stage"] != stage or self.status["alarm_at"] < at,
                    timeout=seconds,
                )
