"""Latency with few and with ten times as many games open, then how late turns time out.

An open game is a Dice lobby in a group of its own, with a running workflow. Throughout, some
tables play game after game, and passers-by join the lobbies in a random order.
"""

import asyncio
import itertools
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import click
import psutil
import uvloop
from temporalio.api.enums.v1 import TaskQueueType
from temporalio.api.taskqueue.v1 import TaskQueue
from temporalio.api.workflowservice.v1 import DescribeTaskQueueRequest

from bench.dice import GAME_SECONDS, Tally, play_table
from bench.figures import compare, percentile, print_table
from bench.stage import DAY, Stage, staged
from croupier.demo.telegram.messages import Message
from croupier.temporal.client import connect_temporal

TABLES = 16
JOINS_A_SECOND = 5
OPENING_AT_ONCE = 40
# The turns that are left to run out begin within this time.
TURNS_BEGIN_SECONDS = 20

# A game's first turn begins with its draw.
LATENESS = """
SELECT min((move ->> 'at')::float) FILTER (WHERE move ->> 'kind' = 'auto_roll')
    - min((move ->> 'at')::float) FILTER (WHERE move ->> 'kind' = 'draw') - $1 AS seconds
FROM moves WHERE game_id IN (SELECT id FROM games WHERE state #>> '{terms,seats}' = '2')
GROUP BY game_id HAVING bool_or(move ->> 'kind' = 'auto_roll')
"""


async def until(condition: Callable[[], Awaitable[bool]]) -> None:
    async with asyncio.timeout(600):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(1)


async def open_lobbies(stage: Stage, count: int, seats: int) -> list[Message]:
    room = asyncio.Semaphore(OPENING_AT_ONCE)

    async def open_lobby() -> Message:
        async with room:
            host = stage.telegram.add_user("Host")
            group = stage.telegram.add_group("Lobby", members=[host])
            host.say(group, f"/dice 1 {seats}")
            return await host.wait_for(lambda message: bool(message.buttons), timeout=300)

    return await asyncio.gather(*(open_lobby() for _ in range(count)))


async def workflows_run(stage: Stage, games: int) -> None:
    """Until Temporal runs a workflow for that many lobbies, and each has taken its first step."""
    client = await connect_temporal(stage.settings)
    waiting_tasks = DescribeTaskQueueRequest(
        namespace=client.namespace,
        task_queue=TaskQueue(name=stage.settings.temporal_task_queue),
        task_queue_type=TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW,
        report_stats=True,
    )

    async def all_run() -> bool:
        if await stage.database.value("SELECT count(*) FROM wakeups WHERE due_at < now()"):
            return False  # Counting would slow the starts.
        queue = await client.workflow_service.describe_task_queue(waiting_tasks)
        if queue.stats.approximate_backlog_count:
            return False
        running = await client.count_workflows("ExecutionStatus = 'Running' AND Stage = 'open'")
        return running.count >= games

    await until(all_run)


async def join(stage: Stage, card: Message) -> float:
    return (await stage.telegram.add_user("Guest").press(card, "Join")).latency


@asynccontextmanager
async def playing(stage: Stage, lobbies: list[Message]) -> AsyncIterator[Tally]:
    tally, chance = Tally(), random.Random(1)
    rota = itertools.cycle(chance.sample(lobbies, len(lobbies)))

    async def timed_join() -> None:
        tally.latencies.append(await join(stage, next(rota)))

    async def pass_by() -> None:
        while True:
            await asyncio.sleep(chance.expovariate(JOINS_A_SECOND))
            tasks.create_task(timed_join())

    async with asyncio.TaskGroup() as tasks:
        delays = [chance.uniform(0, GAME_SECONDS) for _ in range(TABLES)]
        load = [pass_by(), *(play_table(stage, tally, delay) for delay in delays)]
        running = [tasks.create_task(each) for each in load]
        await asyncio.sleep(GAME_SECONDS)
        yield tally
        for task in running:
            task.cancel()


async def latencies(stage: Stage, tally: Tally) -> dict[str, float]:
    """Over the sweeper's period, so that one pass over every open game is among them."""
    tally.latencies.clear()
    cpu_before, seconds = stage.cpu_seconds(), stage.settings.sweep_seconds
    await asyncio.sleep(seconds)
    cpu = stage.cpu_seconds() - cpu_before
    worker = psutil.Process(int((stage.folder / "worker.pid").read_text().split()[0]))
    return {
        **{
            f"Press to toast, p{p} (ms)": 1000 * percentile(tally.latencies, p)
            for p in (50, 90, 99)
        },
        "Presses timed": len(tally.latencies),
        "Worker's memory (MB)": worker.memory_info().rss / 1e6,
        "CPU a second (ms)": 1000 * cpu.total() / seconds,
        **{f"… {name}": 1000 * cpu[name] / seconds for name in sorted(cpu)},
    }


async def lateness(stage: Stage, duels: list[Message]) -> list[float]:
    """Fills the two-seat lobbies, where then nobody rolls."""
    began, turn_seconds = time.monotonic(), stage.settings.dice_turn_seconds
    async with asyncio.TaskGroup() as tasks:
        for card in duels:
            tasks.create_task(join(stage, card))
            await asyncio.sleep(TURNS_BEGIN_SECONDS / len(duels))
    await asyncio.sleep(began + TURNS_BEGIN_SECONDS + turn_seconds - time.monotonic())

    async def all_rang() -> bool:
        return len(await stage.database.rows(LATENESS, turn_seconds)) >= len(duels)

    await until(all_rang)
    return [row["seconds"] for row in await stage.database.rows(LATENESS, turn_seconds)]


async def run(games: int, turns: int) -> None:
    async with staged("croupier", dice_lobby_seconds=DAY) as stage:
        few, columns = games // 10, {}
        lobbies = await open_lobbies(stage, few, seats=10)
        await workflows_run(stage, few)
        async with playing(stage, lobbies) as tally:
            columns[f"{few:,}"] = await latencies(stage, tally)
        duels = await open_lobbies(stage, turns, seats=2)
        lobbies += await open_lobbies(stage, games - few - turns, seats=10)
        await workflows_run(stage, games)
        async with playing(stage, lobbies) as tally:
            columns[f"{games:,}"] = await latencies(stage, tally)
            compare("Games open", columns)
            late = await lateness(stage, duels)
        turn_seconds = stage.settings.dice_turn_seconds
    figures = {"p50": percentile(late, 50), "p99": percentile(late, 99), "Worst": max(late)}
    rows = [(n, f"{1000 * s:,.0f} ms", f"{s / turn_seconds:.2%}") for n, s in figures.items()]
    print_table((f"{len(late)} turns that ran out", "Late by", f"Of {turn_seconds:g} s"), rows)


@click.command(help=__doc__)
@click.option("--games", default=5000, type=click.IntRange(1000), show_default=True)
@click.option("--turns", default=200, type=click.IntRange(1, 450), show_default=True)
def main(games: int, turns: int) -> None:
    uvloop.run(run(games, turns))


if __name__ == "__main__":
    main()
