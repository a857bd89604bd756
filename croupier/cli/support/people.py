"""`croupier deny` and `croupier erase`."""

import click

from croupier.cli.verbs import on_database, reason_option
from croupier.db.database import Tx
from croupier.players.policies.deny import denials
from croupier.staff.actions.people import add_denial, erase_person, remove_denial
from croupier.staff.audit_log import shell_actor


@click.group()
def deny() -> None:
    """The deny list. A SUBJECT is a user ID, a @username, or a Solana or EVM address."""


@deny.command()
@click.argument("subject")
@reason_option
@on_database
async def add(tx: Tx, subject: str, reason: str) -> str:
    """Stop serving a user, or stop withdrawals to an address."""
    return await add_denial(tx, shell_actor(), subject, reason)


@deny.command()
@click.argument("subject")
@reason_option
@on_database
async def remove(tx: Tx, subject: str, reason: str) -> str:
    """Take a user or an address off the list."""
    return await remove_denial(tx, shell_actor(), subject, reason)


@deny.command("list")
@on_database
async def list_(tx: Tx) -> str:
    """Show the list, oldest first."""
    rows = (f"{d.subject}\t{d.created_at:%Y-%m-%d}\t{d.reason}" for d in await denials(tx))
    return "\n".join(rows) or "The deny list is empty."


@click.command()
@click.argument("user")
@on_database
async def erase(tx: Tx, user: str) -> str:
    """Erase the names of USER, a user ID or a @username. Balances and proofs stay whole."""
    return await erase_person(tx, shell_actor(), user)
