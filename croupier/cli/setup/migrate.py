from pathlib import Path

import click

from croupier.cli.installation import installation
from croupier.cli.verbs import on_installation
from croupier.db.migrate import migrate as upgrade


@click.command()
@on_installation
async def migrate(data_dir: Path | None) -> str:
    """Bring the database up to this release's schema. The bot and the worker do so too."""
    async with installation(data_dir) as settings:
        await upgrade(settings.postgres_url)
    return "The database is up to date."
