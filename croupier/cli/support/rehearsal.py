"""What the verbs that move money share: a dry run, and a reason for the audit log."""

from collections.abc import Awaitable, Callable

import click

from croupier.db.database import Database, Tx

dry_run_option = click.option("--dry-run", is_flag=True, help="Say what it would do, and do none.")
reason_option = click.option("--reason", default="", help="Why, for the audit log.")


class _Rehearsed(Exception):
    pass


async def perform(database: Database, dry_run: bool, work: Callable[[Tx], Awaitable[str]]) -> str:
    """A dry run is the real thing, rolled back."""
    try:
        async with database.transaction() as tx:
            said = await work(tx)
            if dry_run:
                raise _Rehearsed
    except _Rehearsed:
        return f"Dry run, so nothing has changed. Otherwise: {said}"
    return said
