"""Loads every table. `python -m tests.schema REVISION MESSAGE` drafts a migration for changes."""

import asyncio
import importlib
import sys
import tempfile
from pathlib import Path

from alembic import command

import croupier
from croupier.db.migrate import migrate, with_alembic
from croupier.runtime.embedded.postgres import embedded_postgres


def load_tables():
    root = Path(croupier.__file__).parent
    for path in root.rglob("*.py"):
        if "table=True" in path.read_text():
            name = path.relative_to(root.parent).with_suffix("")
            importlib.import_module(".".join(name.parts))


async def draft(revision, message):
    load_tables()
    with tempfile.TemporaryDirectory() as folder:
        async with embedded_postgres(Path(folder), durable=False) as url:
            await migrate(url)
            await with_alembic(
                url, lambda c: command.revision(c, message, autogenerate=True, rev_id=revision)
            )


if __name__ == "__main__":
    asyncio.run(draft(*sys.argv[1:]))
