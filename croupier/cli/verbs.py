"""What the verbs that work on an installation's database share."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import nullcontext
from functools import partial, wraps
from inspect import signature
from pathlib import Path
from typing import Any

import click

from croupier.chains.connect import open_chains
from croupier.chains.interface import Chain
from croupier.cli.installation import data_dir_option, installation
from croupier.cli.terminal import printable
from croupier.db.database import Database, Tx

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Say what it would do, and do none.")
reason_option = click.option("--reason", default="", help="Why, for the audit log.")

Chains = Mapping[str, Chain]
Verb = Callable[..., Coroutine[Any, Any, str]]


def on_installation(verb: Verb) -> Callable[..., None]:
    """Gives a verb `--data-dir`, and prints what it returns."""

    @data_dir_option
    @wraps(verb)
    def command(**arguments: Any) -> None:
        if said := asyncio.run(verb(**arguments)):
            click.echo(printable(said))

    return command


def on_database(verb: Verb) -> Callable[..., None]:
    """Also gives it whichever it names of `settings`, `chains`, `database` and `tx`.

    `tx` is one transaction round the whole verb, which `--dry-run` rolls back.
    """
    named = signature(verb).parameters

    @wraps(verb)
    async def run(data_dir: Path | None, **arguments: Any) -> str:
        async with (
            installation(data_dir) as settings,
            Database.open(settings.postgres_url) as database,
            open_chains(settings) if "chains" in named else nullcontext() as chains,
        ):
            offered = {"settings": settings, "chains": chains, "database": database}
            arguments |= {name: value for name, value in offered.items() if name in named}
            if "tx" not in named:
                return await verb(**arguments)
            dry_run = arguments.pop("dry_run", False)
            return await perform(database, dry_run, partial(verb, **arguments))

    return on_installation(run)


class _DryRun(Exception):
    pass


async def perform(database: Database, dry_run: bool, work: Callable[[Tx], Awaitable[str]]) -> str:
    """A dry run is the real thing, rolled back."""
    try:
        async with database.transaction() as tx:
            said = await work(tx)
            if dry_run:
                raise _DryRun
    except _DryRun:
        return f"Dry run, so nothing has changed. Otherwise: {said}"
    return said
