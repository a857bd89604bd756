"""`croupier backup`, `restore` and `restored`."""

import asyncio
from pathlib import Path

import click

from croupier.chains.connect import open_chains
from croupier.chains.interface import HOT_KEY
from croupier.chains.keys import mnemonic_path, read_seed
from croupier.cli.installation import data_dir_option, installation
from croupier.db.database import Database, Sql
from croupier.db.migrate import known_revisions, migrate
from croupier.problem import Problem
from croupier.recovery.dumps import Dumps
from croupier.recovery.restores import DECLARE_RESTORED
from croupier.runtime.embedded.programs import POSTGRES, installed
from croupier.seal import Seal
from croupier.settings import Settings

MOST_CHAINS = 100
OTHER_SESSIONS = """
SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user
AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
WHAT_NEXT = """\
At its next start Croupier refunds open Target games, withdraws unused deposit addresses, and
checks each chain for payouts made after the backup. Then run: croupier unknown list"""


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
@data_dir_option
def backup(file: Path, overwrite: bool, data_dir: Path | None) -> None:
    """Write the database to FILE. Croupier can go on running."""
    if file.exists() and not (overwrite and file.is_file()):
        raise Problem(f"{file} exists. Choose another name, or replace a file with --overwrite.")
    if not file.parent.is_dir():
        raise Problem(f"There is no folder {file.parent}.")
    asyncio.run(_backup(file, data_dir))
    click.echo(
        f"Wrote {file}. It holds no keys: keep the mnemonic, the seal key and the settings "
        "elsewhere, since it is of no use without them."
    )


async def _backup(file: Path, data_dir: Path | None) -> None:
    async with installation(data_dir) as settings:
        Dumps(await installed(POSTGRES), settings.postgres_url).write(file)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Destroy what the database holds now.")
@data_dir_option
def restore(file: Path, replace: bool, data_dir: Path | None) -> None:
    """Load the backup FILE into the database. Stop Croupier first."""
    asyncio.run(_restore(file, replace, data_dir))
    click.echo(f"Restored {file}.\n{WHAT_NEXT}")


async def _restore(file: Path, replace: bool, data_dir: Path | None) -> None:
    async with installation(data_dir, create=True) as settings:
        url = settings.postgres_url
        dumps = Dumps(await installed(POSTGRES), url)
        try:
            await _check_backup(dumps, file, settings)
            async with Database.open(url, connections=1) as database:
                await _require_stopped(database)
                if not replace and await _holds_data(database):
                    raise Problem("The database is not empty. Back it up, then add --replace.")
            dumps.load(file)
        except Problem as problem:
            raise Problem(f"{problem}\nThe database is as it was.") from None
        await migrate(url)
        async with Database.open(url) as database:
            await database.execute(DECLARE_RESTORED)


async def _check_backup(dumps: Dumps, file: Path, settings: Settings) -> None:
    versions = dumps.first_rows(file, "alembic_version", 1)
    if not versions or not dumps.first_rows(file, "assets", 1):
        raise Problem(f"{file} is a backup of some other database than Croupier's.")
    if (version := versions[0]["version_num"]) not in known_revisions():
        raise Problem(f"{file} is from a newer release (schema {version[:40]}). Install that one.")
    for game in dumps.first_rows(file, "games", 1):
        Seal(settings).open(bytes.fromhex(game["sealed_seed"].lstrip("\\x")))
    async with open_chains(settings) as chains:
        for network in dumps.first_rows(file, "networks", MOST_CHAINS):
            if chain := chains.get(network["chain"]):
                seed = read_seed(mnemonic_path(settings))
                if chain.signer(seed).address(HOT_KEY) != network["hot_address"]:
                    raise Problem(
                        f"CROUPIER_MNEMONIC_FILE: {file} was made with another mnemonic, "
                        f"whose {chain.title} hot wallet is {network['hot_address']}."
                    )


async def _require_stopped(sql: Sql) -> None:
    """A connection that has just been closed is listed for a moment longer."""
    for _ in range(20):
        if not (sessions := await sql.value(OTHER_SESSIONS)):
            return
        await asyncio.sleep(0.1)
    raise Problem(
        f"The database is in use (connections: {sessions}). "
        "Stop the bot, every worker and the desk first."
    )


async def _holds_data(sql: Sql) -> bool:
    """Croupier's own tables count as empty until there is a player."""
    tables = {name for (name,) in await sql.rows(TABLES)}
    if tables >= {"players", "postings", "alembic_version"}:
        return bool(await sql.value("SELECT EXISTS (SELECT FROM players)"))
    return bool(tables)


@click.command()
@data_dir_option
def restored(data_dir: Path | None) -> None:
    """Say that the database was put back from a disk snapshot, or to a point in time."""
    asyncio.run(_restored(data_dir))
    click.echo(WHAT_NEXT)


async def _restored(data_dir: Path | None) -> None:
    async with installation(data_dir) as settings:
        await migrate(settings.postgres_url)
        async with Database.open(settings.postgres_url, connections=1) as database:
            await _require_stopped(database)
            await database.execute(DECLARE_RESTORED)
