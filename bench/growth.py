"""How look-ups slow down when the books grow tenfold, in players, games and entries alike.

Each is asked about the busiest player and group, whose own histories grow tenfold too.
"""

import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from hashlib import md5
from pathlib import Path

import aiohttp
import click
import uvloop
from cryptography.fernet import Fernet

from bench.figures import compare
from croupier.chat.cards.dice import dice_terms
from croupier.chat.catalogue import words_in
from croupier.chat.features import WORDINGS
from croupier.chat.pages import Draft
from croupier.cli.books import AUDITS
from croupier.desk.actions.staff import link_for
from croupier.desk.audit_log import shell_actor
from croupier.desk.listener import listen
from croupier.desk.server import desk_app, serving
from croupier.games.kinds import rules_of
from croupier.games.money import Asset
from croupier.games.moves import Move
from croupier.ledger.database import Database
from croupier.ledger.migrate import migrate
from croupier.outbox import Letter
from croupier.play.dealer import Dealer
from croupier.sandbox.postgres import embedded_postgres
from croupier.settings import settings_from

Job = Callable[[], Awaitable[object]]

ROUNDS = 20
ENTRIES_A_PLAYER, ENTRIES_A_GAME = 6, 9
SOL = Asset(id="solana", ticker="SOL", decimals=9, chain="solana")
DEALER = Dealer(settings_from({"seal_key": Fernet.generate_key().decode()}))
SEARCHES = {
    "common name": "ann",
    "rare name": "bob cmcamul",
    "username": "@user1234",
    "user ID": "1234",
    "game": "dice-000064",
    "address": md5(b"out77").hexdigest(),
    "transaction": md5(b"deposit77").hexdigest(),
    "no match": "zzzz",
}
PAGES = (
    "/",
    "/players/1",
    "/games/dice-000064",
    "/payouts",
    "/payouts/W-1",
    "/corrections",
    "/log",
)


def sample_game() -> str:
    """The state of a finished game that 111111111 won."""
    for seed in (bytes([number]) for number in range(256)):
        deal = DEALER.deal("dice-sample", 111111111, seed)
        game = rules_of("dice").blank(deal, dice_terms(DEALER.settings, SOL, 10**8, 2))
        game.apply(Move(kind="open", at=deal.opened_at, player=111111111), seed)
        game.apply(Move(kind="join", at=deal.opened_at, player=222222222), seed)
        game.apply(Move(kind="draw", at=game.alarm.at, signature="00"), seed)
        while game.ending is None:
            game.apply(Move(kind="roll", at=deal.opened_at, player=game.to_roll[0]), seed)
        if game.ending.winners == [111111111]:
            return game.model_dump_json()
    raise LookupError("no seed lets the first player win")


async def seed(database: Database, entries: int) -> None:
    players = entries // 50
    games = -((ENTRIES_A_PLAYER * players - entries) // ENTRIES_A_GAME)
    async with database.transaction() as tx:
        await tx.execute("CREATE TEMP TABLE plan (players int, games int, state text)")
        await tx.execute("INSERT INTO plan VALUES ($1, $2, $3)", players, games, sample_game())
        await tx.execute(Path(__file__).with_suffix(".sql").read_text())
    await database.execute("VACUUM ANALYZE")
    found = await database.value("SELECT count(*) FROM entries")
    print(f"Seeded {found:,} entries, {players:,} players and {games:,} games.", flush=True)


async def audit(database: Database) -> None:
    async with database.transaction(snapshot=True) as tx:
        differences = [difference for check in AUDITS for difference in await check(tx)]
    assert not differences, differences[:3]


@asynccontextmanager
async def jobs_on(database: Database) -> AsyncIterator[dict[str, Job]]:
    """A command is timed as its reading and wording, without Telegram; a page over HTTP."""

    async def word(kind: str, **facts: object) -> None:
        letter = Letter(kind=kind, facts=facts, user_id=1)
        draft = Draft(letter, words_in(None), database, DEALER.settings, DEALER.seal, "bot")
        await WORDINGS[kind](draft)

    async def get(path: str, **query: str) -> None:
        async with http.get(path, params=query, allow_redirects=False) as response:
            await response.read()

    listener = listen("127.0.0.1", 0)
    url, jar = f"http://127.0.0.1:{listener.getsockname()[1]}", aiohttp.CookieJar(unsafe=True)
    async with (
        serving(desk_app(database, url, {}), listener),
        aiohttp.ClientSession(url, cookie_jar=jar, raise_for_status=True) as http,
    ):
        async with database.transaction() as tx:
            token = (await link_for(tx, shell_actor(), url, None)).partition("=")[2]
        await http.post("/login", data={"token": token}, allow_redirects=False)
        yield {
            **{f"search: {name}": partial(get, "/search", q=q) for name, q in SEARCHES.items()},
            "/history": partial(word, "history"),
            "/top": partial(word, "top", group=1, asset=SOL.id),
            "/balance": partial(word, "balance"),
            **{f"desk {path}": partial(get, path) for path in PAGES},
        }


async def fastest(jobs: list[Job], rounds: int = ROUNDS) -> list[float]:
    """The sizes take turns, and the best time counts: waiting for a core would level them."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            await job()
            taken.append(1000 * (time.perf_counter() - start))
    return [min(taken) for taken in times]


async def run(entries: int) -> None:
    async with AsyncExitStack() as stack:
        enter, databases = stack.enter_async_context, {}
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for size in (entries // 10, entries):
            (folder / str(size)).mkdir()
            url = await enter(embedded_postgres(folder / str(size), durable=False))
            await migrate(url)
            databases[f"{size:,}"] = database = await enter(Database.open(url))
            await seed(database, size)
        jobs = [await enter(jobs_on(database)) for database in databases.values()]
        timed = {"desk /, first of a day (once)": await fastest([j["desk /"] for j in jobs], 1)}
        timed |= {name: await fastest([each[name] for each in jobs]) for name in jobs[0]}
        audits: list[Job] = [partial(audit, database) for database in databases.values()]
        timed["croupier audit (once)"] = await fastest(audits, 1)
    columns = {
        size: {name: both[place] for name, both in timed.items()}
        for place, size in enumerate(databases)
    }
    compare("Milliseconds, by ledger entries", columns)


@click.command(help=__doc__)
@click.option("--entries", default=1_000_000, type=click.IntRange(100_000), show_default=True)
def main(entries: int) -> None:
    uvloop.run(run(entries))


if __name__ == "__main__":
    main()
