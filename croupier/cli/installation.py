"""How a verb finds the installation that it is about, running or not."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import click

from croupier.problem import Problem
from croupier.sandbox.folder import DEFAULT_DEMO, Folder
from croupier.sandbox.postgres import check_database
from croupier.settings import Settings, load_settings

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of a demo or of a live installation.",
)


@asynccontextmanager
async def installation(data_dir: Path | None) -> AsyncIterator[Settings]:
    """The installation's settings, with a database that answers for the length of the block."""
    folder = Folder(data_dir) if data_dir else _default_folder()
    own: dict[str, Any] = {"data_dir": folder.path}
    if folder.kind == "demo" and folder.demo_settings.exists():
        own = json.loads(folder.demo_settings.read_text()) | own
    settings = load_settings(**own)
    if folder.kind == "run" and not settings.seal_key:
        own["seal_key"] = folder.seal_key()

    if settings.database_url and (folder.kind == "run" or not (data_dir or folder.kind)):
        await check_database(settings.database_url.get_secret_value())
        yield load_settings(**own)
    elif folder.kind and (folder.postgres / "data").exists():
        async with folder.database() as url:
            yield load_settings(**own | {"database_url": url})
    else:
        raise Problem(f"{folder.path} holds no Croupier data. Name the folder with --data-dir.")


def _default_folder() -> Folder:
    settings = load_settings()
    live, demo = Folder(settings.data_dir), Folder(DEFAULT_DEMO)
    configured = settings.database_url or "data_dir" in settings.model_fields_set
    return live if configured or live.kind or not demo.kind else demo
