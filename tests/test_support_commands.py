"""Each of these commands reaches its work with the arguments that it was given."""

import asyncio

import pytest
from click.testing import CliRunner

from croupier.cli import main
from tests.players.kit import meet


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("unknown match --dry-run", 0, "Dry run, so nothing has changed. Otherwise: None fits"),
        ("unknown dismiss 7", 1, "Give a reason"),
        ("unknown dismiss 7 --reason why", 1, "no unknown transaction 7"),
        ("unknown identify 8 0xab", 1, "no unknown transaction 8"),
        ("unknown book 9 house --short", 1, "no unknown transaction 9"),
        ("unknown give nowhere @ann", 1, "nowhere is not an address"),
        ("strays list", 0, "None is known"),
        ("strays find @ann", 0, "No unlisted token is there"),
        ("strays return 5 nowhere --waive-fee --dry-run", 1, "no stray token 5"),
    ],
)
async def test_a_command_on_empty_books(database, line, status, said):
    await meet(database, 0, 1, "Ann", "ann")
    environment = {"CROUPIER_DATABASE_URL": database._url}
    result = await asyncio.to_thread(
        CliRunner().invoke, main, line.split(), env=environment, catch_exceptions=False
    )
    assert (result.exit_code, said in result.output) == (status, True), result.output
    if "--dry-run" in line:
        assert await database.value("SELECT count(*) FROM audit_log") == 0
