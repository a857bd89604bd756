"""Ledger postings a second when all pay a fee to the house, against when none do.

Every posting has three legs and a transaction of its own, and Postgres syncs each to disk.
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import click
import uvloop

from bench.figures import print_table
from croupier.db.database import Database
from croupier.db.migrate import migrate
from croupier.ledger.accounts import Account, Kind, available, pooled
from croupier.ledger.postings import post, transfer
from croupier.money.assets import CHIP
from croupier.runtime.embedded.postgres import embedded_postgres
from croupier.staff.audits import LEDGER, audit_books

ROUNDS = 9
# Each connection has three players of its own: a payer, a payee and a bystander.
PLAYERS_EACH = 3
# Who gets the third leg, given the payer and the posting's key.
THIRD_LEGS: dict[str, Callable[[int, str], Account]] = {
    "No fee account": lambda payer, _: available(payer + 2, CHIP.id),
    "The house's account": lambda _, key: pooled(Kind.HOUSE, CHIP.id, key),
    "The house's account, if it were one row": lambda *_: pooled(Kind.HOUSE, CHIP.id, "one"),
}
KEYS = map(str, itertools.count())


async def rate(database: Database, payers: range, third_leg: str, seconds: float) -> float:
    async def keep_paying(payer: int) -> int:
        posted = 0
        while time.monotonic() < began + seconds:
            key = next(KEYS)
            legs = [(available(payer, CHIP.id), -10), (available(payer + 1, CHIP.id), 9)]
            async with database.transaction() as tx:
                await post(tx, key, "prize", [*legs, (THIRD_LEGS[third_leg](payer, key), 1)])
            posted += 1
        return posted

    began = time.monotonic()
    return sum(await asyncio.gather(*map(keep_paying, payers))) / (time.monotonic() - began)


async def measure(database: Database, connections: int, seconds: float) -> dict[str, list[float]]:
    payers = range(1, PLAYERS_EACH * connections, PLAYERS_EACH)
    async with database.transaction() as tx:
        for payer in payers:
            legs = transfer(pooled(Kind.MINT, CHIP.id, payer), available(payer, CHIP.id), 10**12)
            await post(tx, next(KEYS), "grant", legs)
    await rate(database, payers, "The house's account", 4 * seconds)  # Opens the connections.
    rates: dict[str, list[float]] = {name: [] for name in THIRD_LEGS}
    for _ in range(ROUNDS):
        for name, found in rates.items():
            found.append(await rate(database, payers, name, seconds))
    if differences := await audit_books(database, LEDGER):
        raise RuntimeError(differences)
    return rates


async def run(connections: int, seconds: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with embedded_postgres(Path(folder)) as url:
            await migrate(url)
            async with Database.open(url, connections) as database:
                rates = await measure(database, connections, seconds)
    medians = {name: statistics.median(found) for name, found in rates.items()}
    rows = [
        (name, f"{median:,.0f}", f"{median / medians['No fee account']:.2f}")
        for name, median in medians.items()
    ]
    print_table((f"On {connections} connections", "Postings a second", "Ratio"), rows)


@click.command(help=__doc__)
@click.option("--connections", default=32, show_default=True)
@click.option("--seconds", default=0.4, show_default=True, help="Length of a round.")
def main(connections: int, seconds: float) -> None:
    uvloop.run(run(connections, seconds))


if __name__ == "__main__":
    main()
