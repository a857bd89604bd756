import asyncio
from pathlib import Path

import click

from croupier.cli.installation import data_dir_option, installation
from croupier.db.migrate import migrate as upgrade


@click.command()
@data_dir_option
def migrate(data_dir: Path | None) -> None:
    """Bring the database up to this release's schema. The bot and the worker do so too."""
    asyncio.run(_migrate(data_dir))
    click.echo("The database is up to date.")


async def _migrate(data_dir: Path | None) -> None:
    async with installation(data_dir) as settings:
        await upgrade(settings.postgres_url)
