"""`croupier deny` and `croupier erase`."""

import click

from croupier.cli.support.rehearsal import reason_option
from croupier.cli.verbs import in_transaction
from croupier.db.database import Tx
from croupier.players.policies.deny import Denial
from croupier.staff.actions.people import add_denial, erase_person, remove_denial
from croupier.staff.audit_log import shell_actor


@click.group()
def deny() -> None:
    """The deny list. A SUBJECT is a user ID, a @username, or a Solana or EVM address."""


@deny.command()
@click.argument("subject")
@reason_option
@in_transaction
async def add(tx: Tx, subject: str, reason: str) -> str:
    """Stop serving a user, or stop withdrawals to an address."""
    return await add_denial(tx, shell_actor(), subject, reason)


@deny.command()
@click.argument("subject")
@reason_option
@in_transaction
async def remove(tx: Tx, subject: str, reason: str) -> str:
    """Take a user or an address off the list."""
    return await remove_denial(tx, shell_actor(), subject, reason)


@deny.command("list")
@in_transaction
async def list_(tx: Tx) -> str:
    """Show the list, oldest first."""
    denials = await tx.all(Denial, "SELECT * FROM denials ORDER BY created_at")
    rows = (f"{each.subject}\t{each.created_at:%Y-%m-%d}\t{each.reason}" for each in denials)
    return "\n".join(rows) or "The deny list is empty."


@click.command()
@click.argument("user")
@in_transaction
async def erase(tx: Tx, user: str) -> str:
    """Erase the names of USER, a user ID or a @username. Balances and proofs stay whole."""
    return await erase_person(tx, shell_actor(), user)
