"""What a bystander waits under the rate limits, amid 900 groups, abuse or a stopped process."""

import asyncio
import os
import random
import signal
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import click
import uvloop
from solders.keypair import Keypair

from bench.busy import new_table, open_dice, running
from bench.dice import Tally, play_table
from bench.figures import print_table
from bench.stage import RATIONED, Stage, staged
from croupier.demo.chains import LocalChains, local_chains
from croupier.demo.telegram import Chat, User
from croupier.play.tables.store import StoredGame

ABUSE_SECONDS = 30


async def fund(chains: LocalChains, user: User) -> None:
    asked = user.say(user.private, "/deposit SOL")
    card = await user.wait_for(lambda m: m.button("Copy"), after=asked)
    chains.solana.fund(card.button("Copy").copy_text, 10**10)
    await user.private.wait_for("has arrived", after=card)


def withdrawal() -> str:
    return f"/withdraw 0.1 SOL {Keypair().pubkey()}"


async def quote_seconds(user: User) -> float:
    began, sent = time.monotonic(), user.say(user.private, withdrawal())
    await user.wait_for(lambda m: m.button("Confirm"), after=sent, timeout=900)
    return time.monotonic() - began


async def amid_abuse(
    stage: Stage, chains: LocalChains, abuse: Callable[[User, Chat, User], object] | None
) -> float:
    """The longest that a bystander waits for a Join or a quote, while `abuse` comes 3 a second."""
    group, (ann, bob, cyd) = new_table(stage, 3)
    await asyncio.gather(fund(chains, ann), fund(chains, bob))
    card, waits = await open_dice(group, cyd), []

    async def keep_abusing() -> None:
        while abuse:
            abuse(ann, group, bob)
            await asyncio.sleep(1 / 3)

    async with running(keep_abusing()):
        for button in ("Join", "Leave") * 3:
            await asyncio.sleep(ABUSE_SECONDS / 6)
            waits += [(await bob.press(card, button)).latency, await quote_seconds(bob)]
    return max(waits)


ABUSES = {
    "no abuse": None,
    "tips to them": lambda ann, group, bob: ann.say(
        group, "/tip 0.01 CHIP", reply_to=bob.say(group, ".")
    ),
    "withdrawals in their group": lambda ann, group, _: ann.say(group, withdrawal()),
    "/stats in their group": lambda ann, group, _: ann.say(group, "/stats"),
}


async def amid_groups(stage: Stage, user: User, groups: int, seconds: float) -> list[list[str]]:
    tables = (play_table(stage, Tally(), random.uniform(0, 30)) for _ in range(groups))
    async with running(*tables):
        ends, waits = time.monotonic() + seconds, []
        while time.monotonic() < ends:
            await asyncio.sleep(10)
            waits.append(await quote_seconds(user))
    games = [StoredGame.of(row).game for row in await stage.database.rows("SELECT * FROM games")]
    rolls = [roll for game in games for round in game.rounds for roll in round]
    # Every prompt that is shown is answered in a second.
    unseen = sum(roll.automatic for roll in rolls)
    return [
        [f"{groups} groups: turns rolled unseen", f"{unseen} of {len(rolls)}"],
        [f"{groups} groups: a quote, at most (s)", f"{max(waits):.1f}"],
    ]


async def replacement_seconds(stage: Stage, user: User) -> float:
    """Until a player is answered, once the bot and the worker have both been stopped."""
    stopped = [int((stage.folder / f"{n}.pid").read_text().split()[0]) for n in ("bot", "worker")]
    async with stage.standbys():
        began = time.monotonic()
        for pid in stopped:
            os.kill(pid, signal.SIGSTOP)
        try:
            await user.wait_for("balance", after=user.say(user.private, "/balance"), timeout=120)
            return time.monotonic() - began
        finally:
            for pid in stopped:
                os.kill(pid, signal.SIGKILL)


async def run(groups: int, seconds: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with local_chains(Path(folder)) as chains:
            settings = RATIONED | chains.settings | {"scan_seconds": 5}
            async with staged("croupier", **settings) as stage:
                user = stage.telegram.add_user("Ann")
                await fund(chains, user)
                chains.solana.faults.latency = 0.15
                waits = await asyncio.gather(
                    *(amid_abuse(stage, chains, a) for a in ABUSES.values())
                )
                rows = [
                    [f"{n}: at most (s)", f"{w:.1f}"] for n, w in zip(ABUSES, waits, strict=True)
                ]
                rows += await amid_groups(stage, user, groups, seconds)
            async with staged("croupier") as stage:
                replaced = await replacement_seconds(stage, stage.telegram.add_user("Ann"))
    print_table(
        ("A bystander", "Figure"), [*rows, ["a stopped pair replaced (s)", f"{replaced:.1f}"]]
    )


@click.command(help=__doc__)
@click.option("--groups", default=900, show_default=True)
@click.option("--seconds", default=300.0, show_default=True, help="How long the groups play.")
def main(groups: int, seconds: float) -> None:
    uvloop.run(run(groups, seconds))


if __name__ == "__main__":
    main()
