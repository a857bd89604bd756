"""`croupier player`, `croupier game` and `croupier audit`: reading an installation's books."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from croupier.cli.installation import data_dir_option, installation
from croupier.cli.terminal import printable
from croupier.cli.verbs import json_option
from croupier.db.database import Database, Sql
from croupier.ledger.audit import audit_books
from croupier.ledger.balances import balances_of
from croupier.payments.payouts.store import audit_payouts
from croupier.play.stats import records_of
from croupier.play.tables.audit import audit_escrows
from croupier.play.tables.models import Win
from croupier.play.tables.store import find_game
from croupier.problem import Problem
from croupier.refusal import Refusal
from croupier.staff.typed import read_player

ResultT = TypeVar("ResultT")

AUDITS = (audit_books, audit_escrows, audit_payouts)


def read_books(data_dir: Path | None, reading: Callable[[Sql], Awaitable[ResultT]]) -> ResultT:
    """Reads one moment of the database, so that running games cause no false differences."""

    async def read() -> ResultT:
        async with (
            installation(data_dir) as settings,
            Database.open(settings.postgres_url) as database,
            database.transaction(snapshot=True) as tx,
        ):
            return await reading(tx)

    return asyncio.run(read())


@click.command()
@click.argument("user", metavar="USER_ID")
@json_option
@data_dir_option
def player(user: str, as_json: bool, data_dir: Path | None) -> None:
    """Show a player's balances and stats. USER_ID is Telegram's, or a @username."""

    async def describe(sql: Sql) -> dict[str, Any]:
        found = await read_player(sql, user)
        return {
            "id": found.id,
            "name": found.name,
            "username": found.username,
            "balances": {
                each.asset.ticker: {
                    "available": each.asset.figure(each.available),
                    "held": each.asset.figure(each.held),
                }
                for each in await balances_of(sql, found.id)
            },
            "stats": {
                each.asset.ticker: {
                    "games": each.games,
                    "wins": each.wins,
                    "net": each.asset.figure(each.net),
                }
                for each in await records_of(sql, found.id, None)
            },
        }

    show(read_books(data_dir, describe), as_json)


@click.command()
@click.argument("game_id")
@json_option
@data_dir_option
def game(game_id: str, as_json: bool, data_dir: Path | None) -> None:
    """Show a game's log: its players, and its winners' balances before and after."""

    async def describe(sql: Sql) -> dict[str, Any]:
        try:
            found = (await find_game(sql, game_id)).game
        except Refusal:
            raise Problem(f"There is no game {game_id}.") from None
        asset = found.terms.asset
        wins = await sql.all(Win, "SELECT * FROM wins WHERE game_id = $1", found.id)
        return {
            "id": found.id,
            "stage": found.stage,
            "ending": found.ending.reason if found.ending else None,
            "asset": asset.ticker,
            "stakes": {user_id: asset.figure(units) for user_id, units in found.stakes.items()},
            "winners": {
                win.user_id: {
                    "username": win.username,
                    "won": asset.figure(win.amount),
                    "balance_before": asset.figure(win.balance_before),
                    "balance_after": asset.figure(win.balance_after),
                }
                for win in wins
            },
        }

    show(read_books(data_dir, describe), as_json)


@click.command()
@data_dir_option
def audit(data_dir: Path | None) -> None:
    """Recompute every balance from the entries, and check each escrow against its game."""

    async def differences(sql: Sql) -> list[str]:
        return [difference for check in AUDITS for difference in await check(sql)]

    found = read_books(data_dir, differences)
    for difference in found:
        click.echo(difference)
    if found:
        raise Problem(f"The books do not add up: {len(found)} found.")
    click.echo("The books add up.")


def show(facts: dict[str, Any], as_json: bool, indent: str = "") -> None:
    if as_json:
        click.echo(json.dumps(facts))
        return
    for name, value in facts.items():
        if isinstance(value, dict):
            click.echo(f"{indent}{name}:")
            show(value, as_json, indent + "  ")
        else:
            click.echo(printable(f"{indent}{name}: {'-' if value is None else value}"))
