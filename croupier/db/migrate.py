"""Brings a database up to this release's schema."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import create_async_engine

from croupier.db.connecting import connect

ResultT = TypeVar("ResultT")

FOLDER = str(Path(__file__).with_name("migrations"))


def known_revisions() -> set[str]:
    return {script.revision for script in ScriptDirectory(FOLDER).walk_revisions()}


async def migrate(url: str) -> None:
    """Safe to call from several processes at once."""
    await with_alembic(url, lambda config: command.upgrade(config, "head"))


async def with_alembic(url: str, action: Callable[[Config], ResultT]) -> ResultT:
    """Fails with asyncpg's own errors, as every other query does."""

    def run(connection: Connection) -> ResultT:
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('migrations'))"))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", FOLDER.replace("%", "%%"))
        return action(config)

    engine = create_async_engine(
        "postgresql+asyncpg://", async_creator=lambda: connect(url), poolclass=NullPool
    )
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(run)
    except DBAPIError as error:
        if error.orig and (original := error.orig.__cause__):
            original.add_note(f"In the statement: {error.statement}")
            raise original from None
        raise
