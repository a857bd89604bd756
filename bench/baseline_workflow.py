"""The usual Temporal design: the workflow holds the game, each action is an update, and each
side effect is an ordinary activity. An update waits for its stake, but not for any message.
"""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from temporalio import workflow

from croupier.games.game import Deal
from croupier.games.kinds import rules_of
from croupier.games.moves import CARD_CHANGED, GameEvent, Move
from croupier.refusal import Refusal

Json = dict[str, Any]


async def do(activity: str, *arguments: Any) -> Any:
    timeout = timedelta(minutes=2)
    return await workflow.execute_activity(activity, args=arguments, start_to_close_timeout=timeout)


@workflow.defn(name="Baseline")
class BaselineWorkflow:
    def __init__(self) -> None:
        self.events: list[GameEvent] = []
        self.messages: dict[str, list[int]] = {}

    @workflow.run
    async def run(self, table: Json) -> None:
        self.table = table
        deal, self.seed = await do("deal", table)
        self.game = game = rules_of(table["kind"]).blank(Deal(**deal), table["terms"])
        await self.act({"kind": "open", "player": game.creator})
        while game.ending is None:
            if self.events:
                await self.say(self.events.pop(0))
            elif timer := game.timer:
                if (wait := timer.at - workflow.time()) > 0:
                    with suppress(TimeoutError):
                        await workflow.wait_condition(lambda: bool(self.events), timeout=wait)
                    continue
                is_draw = timer.kind == "draw"
                signature = await do("beacon", game.beacon_round) if is_draw else None
                await self.act({"kind": timer.kind, "signature": signature})
        await do("settle", table, game.model_dump(mode="json"))
        while self.events:
            await self.say(self.events.pop(0))
        await workflow.wait_condition(workflow.all_handlers_finished)

    @workflow.update
    async def act(self, move: Json) -> str:
        game, player = self.game, move.get("player") or 0
        staked = game.stakes.get(player, 0)
        try:
            events = game.apply(Move(at=workflow.time(), **move), bytes.fromhex(self.seed))
        except Refusal as refusal:
            return refusal.reason
        if more := game.stakes.get(player, 0) - staked:
            await do("stake", game.id, game.terms.asset.id, player, more, staked)
        self.events += [item for item in events if item != CARD_CHANGED or item not in self.events]
        return "done"

    async def say(self, event: GameEvent) -> None:
        chat = self.table["chat"]
        if event.kind == "old_prompts":
            return
        if event.role == "cleanup":
            kept = ("closed", "result")
            ids = [id for kind, ids in self.messages.items() if kind not in kept for id in ids]
            await do("delete", chat, ids)
            return
        sent = self.messages.setdefault(event.kind, [])
        edit = sent[-1] if sent and event.role in ("card", "frame") else None
        state = self.game.model_dump(mode="json")
        if id := await do("say", self.table, state, self.seed, event.kind, event.facts, edit):
            sent.append(id)
        if event.role == "witness":
            announcement = {"at": int(workflow.time()), "witness": "group"}
            await self.act({"kind": "announce", "announcement": announcement})
