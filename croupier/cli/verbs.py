"""What the verbs that work on an installation's database share."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from croupier.cli.installation import data_dir_option, installation
from croupier.cli.terminal import printable
from croupier.db.database import Database
from croupier.settings import Settings

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def on_database(verb: Callable[..., Awaitable[str]]) -> Callable[..., None]:
    """Gives a verb the installation's database and settings, and prints what it returns."""

    @data_dir_option
    @wraps(verb)
    def command(data_dir: Path | None, **arguments: Any) -> None:
        async def run() -> str:
            async with (
                installation(data_dir) as settings,
                Database.open(settings.postgres_url) as database,
            ):
                return await verb(database, settings, **arguments)

        if said := asyncio.run(run()):
            click.echo(printable(said))

    return command


def in_transaction(verb: Callable[..., Awaitable[str]]) -> Callable[..., None]:
    @wraps(verb)
    async def run(database: Database, _: Settings, **arguments: Any) -> str:
        async with database.transaction() as tx:
            return await verb(tx, **arguments)

    return on_database(run)
