"""`croupier strays`: tokens that are not listed, at players' deposit addresses."""

import click

from croupier.cli.verbs import Chains, dry_run_option, on_database, reason_option
from croupier.db.database import Database, Tx
from croupier.payments.deposits.strays import asset_of, list_strays
from croupier.payments.treasury.tables import Stray
from croupier.staff.actions.treasury import rescan, return_stray
from croupier.staff.audit_log import shell_actor
from croupier.staff.typed import read_player


@click.group()
def strays() -> None:
    """Find and send back tokens that are not listed, and so were never credited."""


def _lines(found: list[Stray]) -> str:
    return "\n".join(
        f"{stray.id}  player {stray.user_id}  {asset_of(stray).show(stray.amount)}"
        for stray in found
    )


@strays.command("list")
@on_database
async def list_(database: Database) -> str:
    """List those that have been found, and not yet returned."""
    return _lines(await list_strays(database)) or "None is known. `croupier strays find` looks."


@strays.command()
@click.argument("user")
@click.option("--token", metavar="ADDRESS", help="Its contract, if it came long ago on EVM.")
@on_database
async def find(tx: Tx, chains: Chains, user: str, token: str | None) -> str:
    """Look at a player's address on every chain. USER is a user ID or a @username."""
    found = await rescan(tx, shell_actor(), chains, (await read_player(tx, user)).id, token)
    return _lines(found) or "No unlisted token is there. Listed ones are credited by themselves."


@strays.command("return")
@click.argument("number", type=click.IntRange(1, 2**63 - 1))
@click.argument("address")
@click.option("--waive-fee", is_flag=True, help="Pay the network fee from the float.")
@dry_run_option
@reason_option
@on_database
async def return_(
    tx: Tx, chains: Chains, number: int, address: str, waive_fee: bool, reason: str
) -> str:
    """Send the token with that NUMBER to the player's own ADDRESS."""
    return await return_stray(tx, shell_actor(), chains, number, address, reason, free=waive_fee)
