"""A warm `croupier demo` until it is ready, against importing aiogram and starting Temporal.

Warm means that its programs are fetched, its bytecode compiled, and its folder used before. Then,
how long each verb takes to load.
"""

import asyncio
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
import click
import uvloop

from bench.figures import print_table
from bench.stage import ROOT
from croupier.cli import VERBS
from croupier.runtime.embedded.folder import Folder
from croupier.runtime.embedded.processes import Child
from croupier.runtime.embedded.temporal import embedded_temporal

HEAVY = ("aiogram", "web3", "solana", "temporalio", "sqlalchemy", "alembic", "aiohttp")
STEPS = ("Import aiogram", "Start Temporal", "The demo until ready", "… until its first answer")


async def import_aiogram(folder: Path) -> float:
    began = time.monotonic()
    # It does not wait for the interpreter's clean-up, which a start does not pay for.
    command = [sys.executable, "-c", "import aiogram, os; os._exit(0)"]
    async with Child("aiogram", command, folder) as python:
        await python.ended()
        return time.monotonic() - began


async def start_temporal(folder: Path) -> float:
    began = time.monotonic()
    async with embedded_temporal(folder / "temporal"):
        return time.monotonic() - began


async def ask_for_rules(playground: str) -> None:
    """The answer takes the bot, Postgres, Temporal and the worker."""
    async with aiohttp.ClientSession(playground) as http, http.ws_connect("/events") as events:
        player = (await events.receive_json())["table"]["players"][0]["id"]
        await http.post("/actions/say", json={"player": player, "chat": player, "text": "/rules"})
        while not (await events.receive_json(timeout=60)).get("message", {}).get("fromBot"):
            pass


async def start_demo(folder: Path) -> tuple[float, float]:
    """The seconds until it says that it is ready, and until it has answered a player."""
    command = [sys.executable, "-m", "croupier", "demo", "--no-browser", "--data-dir=demo"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}

    async def has_said_so() -> bool:
        return b"The demo is ready" in demo.log.read_bytes()

    (folder / "demo.log").unlink(missing_ok=True)  # An earlier start has said so too.
    began = time.monotonic()
    async with Child("demo", command, folder, cwd=folder, env=environment) as demo:
        await demo.until(has_said_so)
        ready = time.monotonic() - began
        await ask_for_rules(json.loads(Folder(folder / "demo").endpoints.read_text())["playground"])
        return ready, time.monotonic() - began


async def run(rounds: int) -> None:
    for package in ("croupier", "activities", "workflows"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        await asyncio.gather(start_temporal(folder), start_demo(folder))
        times = [
            (await import_aiogram(folder), await start_temporal(folder), *await start_demo(folder))
            for _ in range(rounds)
        ]
    medians = [statistics.median(column) for column in zip(*times, strict=True)]
    rows = [
        (step, f"{seconds:.2f}", f"{seconds / sum(medians[:2]):.2f}")
        for step, seconds in zip(STEPS, medians, strict=True)
    ]
    print_table((f"Median of {rounds}", "Seconds", "Ratio to the first two together"), rows)


def load_verbs() -> None:
    """Once for each module, since the verbs of one module load the same."""
    modules = {"--help": ["--help"]}
    for verb, (module, _) in VERBS.items():
        modules.setdefault(module, []).append(verb)
    rows = []
    for verbs in modules.values():
        command = [sys.executable, "-X", "importtime", "-m", "croupier", verbs[0], "--help"]
        began = time.monotonic()
        imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        seconds = time.monotonic() - began
        heavy = [name for name in HEAVY if f" {name}\n" in imports]
        rows.append((", ".join(verbs), f"{seconds:.2f}", ", ".join(heavy)))
    print_table(("Verbs", "Seconds to load", "Heavy libraries"), rows)


@click.command(help=__doc__)
@click.option("--rounds", default=3, show_default=True)
def main(rounds: int) -> None:
    uvloop.run(run(rounds))
    load_verbs()


if __name__ == "__main__":
    main()
