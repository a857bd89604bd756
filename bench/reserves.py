"""Making the day's tree of reserves and looking up a proof, by the number of holders.

While a tree is made, a task that sleeps for a millisecond notes how late the event loop wakes it.
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import click
import uvloop

from bench.figures import print_table
from croupier.checker import link_to
from croupier.db.database import Database
from croupier.db.migrate import migrate
from croupier.games.proofs.reserves import check_reserves
from croupier.payments.treasury.reserve_trees import make_due_trees, proof_from, trees_holding
from croupier.runtime.embedded.postgres import embedded_postgres

FIRST_PLAYER, LOOK_UPS = 8 * 10**9, 200
CHECKER = "https://example.github.io/croupier/checker.html"
# Up to 10 ETH each, with every digit in use, which compresses worst.
ACCOUNTS = """
WITH held AS (
    SELECT $1::bigint + n, 'available',
        1 + (random() * 1e10)::bigint * 1e9 + (random() * 1e9)::int AS units
    FROM generate_series(1, $2::int) n
)
INSERT INTO accounts (user_id, kind, balance, asset_id, ref)
SELECT *, 'base', '' FROM (TABLE held UNION ALL SELECT 0, 'custody', -sum(units) FROM held) books
"""


async def note_delays(delays: list[float]) -> None:
    while True:
        began = time.perf_counter()
        await asyncio.sleep(0.001)
        delays.append(time.perf_counter() - began - 0.001)


async def measure(database: Database, holders: int) -> dict[str, str]:
    await database.execute("INSERT INTO assets VALUES ('base', 'ETH', 18, 'base')")
    await database.execute(ACCOUNTS, FIRST_PLAYER, holders)
    delays: list[float] = []
    noting = asyncio.create_task(note_delays(delays))
    began = time.perf_counter()
    await make_due_trees(database)
    making = time.perf_counter() - began
    noting.cancel()

    times, links = [], []
    for player in Random(1).choices(range(FIRST_PLAYER + 1, FIRST_PLAYER + holders), k=LOOK_UPS):
        began = time.perf_counter()
        [tree] = await trees_holding(database, player)
        proof = await proof_from(database, tree, player)
        times.append(time.perf_counter() - began)
        assert proof
        check_reserves(proof)
        links.append(link_to(CHECKER, proof.model_dump_json().encode()))
    size = await database.value("SELECT pg_total_relation_size('reserve_branches')")
    return {
        "Making and storing it, s": f"{making:.2f}",
        "The event loop's longest delay, ms": f"{max(delays) * 1000:.0f}",
        "On disk, MB": f"{size / 10**6:.1f}",
        "A look-up, median ms": f"{statistics.median(times) * 1000:.1f}",
        "Proofs that fit a link": f"{sum(map(bool, links)) / LOOK_UPS:.0%}",
        "The longest link, characters": f"{max(len(link or '') for link in links):,}",
    }


async def run(sizes: tuple[int, ...]) -> None:
    columns = []
    for holders in sizes:
        with tempfile.TemporaryDirectory() as folder:
            async with embedded_postgres(Path(folder)) as url:
                await migrate(url)
                async with Database.open(url) as database:
                    columns.append(await measure(database, holders))
    rows = [(name, *(column[name] for column in columns)) for name in columns[0]]
    print_table(("Holders", *(f"{holders:,}" for holders in sizes)), rows)


@click.command(help=__doc__)
@click.option("--holders", multiple=True, default=(1000, 10_000, 100_000), show_default=True)
def main(holders: tuple[int, ...]) -> None:
    uvloop.run(run(holders))


if __name__ == "__main__":
    main()
