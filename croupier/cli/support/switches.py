"""`croupier switches` and `croupier reserves`: what is paused, and what is covered."""

import click

from croupier.cli.verbs import on_database, reason_option
from croupier.db.database import Tx
from croupier.payments.treasury import solvency
from croupier.players.switches import EFFECTS, Switch, pauses
from croupier.problem import Problem
from croupier.staff.actions.treasury import set_switch
from croupier.staff.audit_log import shell_actor

PAUSABLE = [switch.value for switch in Switch if switch is not Switch.WIND_DOWN]
what_argument = click.argument(
    "what", nargs=-1, required=True, type=click.Choice(PAUSABLE, case_sensitive=False)
)


@click.group()
def switches() -> None:
    """Pause games, deposits or withdrawals, or wind down. It acts at once, with no restart."""


async def _describe(tx: Tx) -> str:
    thrown, lines = await pauses(tx), []
    for switch in Switch:
        idle, active = ("off", "on") if switch is Switch.WIND_DOWN else ("running", "paused")
        state = idle
        if pause := thrown.get(switch):
            state = f"{active} since {pause.created_at:%F %R}, by {pause.set_by}. {EFFECTS[switch]}"
        lines.append(f"{switch.replace('_', '-'):12} {state}")
    return "\n".join(lines)


async def _set(tx: Tx, names: tuple[str, ...], paused: bool, reason: str) -> str:
    for name in names:
        await set_switch(tx, shell_actor(), Switch(name), paused, reason)
    return await _describe(tx)


@switches.command("list")
@on_database
async def list_(tx: Tx) -> str:
    """Show how each switch stands."""
    return await _describe(tx)


@switches.command()
@what_argument
@reason_option
@on_database
async def pause(tx: Tx, what: tuple[str, ...], reason: str) -> str:
    """Pause one or more. No money is lost meanwhile."""
    return await _set(tx, what, True, reason)


@switches.command()
@what_argument
@reason_option
@on_database
async def resume(tx: Tx, what: tuple[str, ...], reason: str) -> str:
    """Undo a pause."""
    return await _set(tx, what, False, reason)


@switches.command("wind-down")
@click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False))
@reason_option
@on_database
async def wind_down(tx: Tx, state: str, reason: str) -> str:
    """Let running games finish, and allow only withdrawals."""
    return await _set(tx, (Switch.WIND_DOWN,), state == "on", reason)


@click.command()
@on_database
async def reserves(tx: Tx) -> str:
    """Show what is owed and what is on chain. It fails if any payouts are paused for that."""
    found = await solvency.reserves(tx)
    for each in found:
        figure = each.asset.figure
        click.echo(
            f"{each.asset.ticker}: {(each.trouble or 'ok').replace('_', ' ')}, "
            f"checked {each.checked_at:%F %T}\n"
            f"  owed {figure(each.owed)}, on chain {figure(each.held)}, "
            f"surplus {figure(each.surplus)}\n"
            f"  hot {figure(each.hot)}, unswept {figure(each.unswept)}, cold {figure(each.cold)}"
        )
    if troubled := [each.asset.ticker for each in found if each.trouble]:
        raise Problem(f"Payouts are paused because of {', '.join(troubled)}.")
    return "" if found else "The watchdog has not checked any asset yet."
