"""Busy groups under Telegram's rate limits and the beacon's real wait, beside the first release."""

import asyncio
import itertools
import random
import statistics
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

import click
import uvloop
from temporalio.client import Client

from bench.figures import compare, percentile
from bench.games import Sitting
from bench.stage import RATIONED, Stage, staged
from croupier.demo.telegram import Chat, Message, User

EAGER_SECONDS, SLOW_SECONDS = 1, 8
Figures = dict[str, float]


def new_table(stage: Stage, count: int = 4, **options: Any) -> tuple[Chat, list[User]]:
    players = [stage.telegram.add_user(f"Player {seat}") for seat in range(count)]
    return stage.telegram.add_group("Table", members=players, **options), players


def is_roll(message: Message) -> bool:
    return any((each.data or "").startswith("roll:") for each in message.buttons)


async def play_dice(group: Chat, players: list[User], card: Message, *, eager: bool) -> None:
    """Eager players all press any Roll that they see. Slow ones wait to be named."""
    game_id, seen = card.button("Join").data.partition(":")[2], set[Message]()
    await asyncio.sleep(EAGER_SECONDS if eager else SLOW_SECONDS)
    await asyncio.gather(*(player.press(card, "Join") for player in players[1:]))

    def is_next(message: Message) -> object:
        is_new = game_id in message.text and message not in seen and not message.visible_to
        return is_new and (message.button("Verify") or is_roll(message))

    while is_roll(offer := await group.wait_for(is_next, timeout=900)):
        seen.add(offer)
        data = offer.buttons[0].data
        if eager or offer.mentions:
            await asyncio.sleep(EAGER_SECONDS if eager else SLOW_SECONDS)
        for player in players:
            if eager or player.id in offer.mentions:
                player.tap_data(offer, data)


async def open_dice(group: Chat, creator: User) -> Message:
    """The card, or the refusal."""
    sent = creator.say(group, "/dice 1 4")
    return await creator.wait_for(
        lambda m: (
            m.serial > sent.serial
            and (f": {creator.first_name}\n" in m.text or m.chat is creator.private)
        ),
        after=sent,
        timeout=900,
    )


async def calls_a_game(stage: Stage, kind: str, *, eager: bool = True) -> int:
    group, players = new_table(stage, bot_admin=kind == "target")
    if kind == "dice":
        await play_dice(group, players, await open_dice(group, players[0]), eager=eager)
    else:
        sitting = Sitting(stage, group, players[0], players[1:], guessing_seconds=30)
        card = await sitting.open(kind)
        await asyncio.sleep(EAGER_SECONDS)
        act = sitting.guess if kind == "target" else sitting.join
        await asyncio.gather(*(act(player, card) for player in players[1:]))
        await sitting.play_out()
    await asyncio.sleep(8)  # For the clean-up.
    return stage.telegram.calls_in[group.id]


async def count_calls(stage: Stage) -> Figures:
    async def mean(games: int, kind: str, **options: bool) -> float:
        async def after(delay: float) -> int:
            await asyncio.sleep(delay)
            return await calls_a_game(stage, kind, **options)

        return statistics.mean(await asyncio.gather(*(after(n * 60 / games) for n in range(games))))

    cases = {
        "Dice, eager players": mean(60, "dice"),
        "Dice, slow players": mean(15, "dice", eager=False),
        **{kind.title(): mean(4, kind) for kind in ("ruglette", "survivor", "target")},
    }
    means = await asyncio.gather(*cases.values())
    return {f"calls a game: {name}": mean for name, mean in zip(cases, means, strict=True)}


@asynccontextmanager
async def running(*work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in work]
        yield
        for task in tasks:
            task.cancel()


async def one_group_of_50(stage: Stage, seconds: float) -> Figures:
    """Twelve fours try for a table, and every few seconds somebody asks for their stats."""
    group, people = new_table(stage, 50)
    waits: list[float] = []
    games, asked, answered = itertools.count(), itertools.count(), itertools.count()

    async def keep_playing(players: list[User]) -> None:
        await asyncio.sleep(random.uniform(0, 10))
        while True:
            began = time.monotonic()
            if (card := await open_dice(group, players[0])).button("Join"):
                waits.append(time.monotonic() - began)
                await play_dice(group, players, card, eager=True)
                next(games)
            await asyncio.sleep(random.uniform(3, 10))

    async def ask(person: User, delay: float) -> None:
        await asyncio.sleep(delay)
        next(asked)
        with suppress(TimeoutError):
            sent = person.say(group, "/stats")
            await person.wait_for(f"📊 {person.first_name} ", after=sent, timeout=seconds - delay)
            next(answered)

    askers = [ask(people[-1 - n % 2], n * (seconds - 30) / 20) for n in range(20)]
    async with running(*(keep_playing(people[n : n + 4]) for n in range(0, 48, 4)), *askers):
        await asyncio.sleep(seconds)
    return {
        "one group of 50: games a minute": next(games) * 60 / seconds,
        "  a new card, p90 (s)": percentile(waits, 90),
        "  commands answered (%)": 100 * next(answered) / next(asked),
    }


async def heartbeats_a_month(stage: Stage, seconds: float) -> Figures:
    client, beats = await Client.connect(stage.settings.temporal_address), set()
    await asyncio.sleep(5)  # A worker starts its delivery just after it is ready.
    names = [w.id async for w in client.list_workflows("WorkflowType = 'Delivery'")]
    for _ in range(round(4 * seconds)):
        for name in names:
            described = (await client.get_workflow_handle(name).describe()).raw_description
            beats |= {a.last_heartbeat_time.ToNanoseconds() for a in described.pending_activities}
        await asyncio.sleep(0.25)
    return {"delivery's heartbeats a month (thousands)": len(beats - {0}) * 2592 / seconds}


async def measure(design: str, seconds: float) -> Figures:
    brisk = {
        "survivor_wait_seconds": 10,
        "survivor_overdue_seconds": 1,
    }
    async with staged(design, **RATIONED, **brisk) as stage:
        parts = await asyncio.gather(
            count_calls(stage), one_group_of_50(stage, seconds), heartbeats_a_month(stage, seconds)
        )
    return {name: figure for part in parts for name, figure in part.items()}


async def run(seconds: float) -> None:
    designs = ("release", "croupier")
    figures = await asyncio.gather(*(measure(design, seconds) for design in designs))
    compare("Under the rate limits", dict(zip(designs, figures, strict=True)))


@click.command(help=__doc__)
@click.option("--seconds", default=300.0, show_default=True, help="How long the group plays.")
def main(seconds: float) -> None:
    uvloop.run(run(seconds))


if __name__ == "__main__":
    main()
