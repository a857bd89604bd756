"""How a verb finds the installation that it is about, running or not."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import click

from croupier.problem import Problem
from croupier.runtime.embedded.folder import DEFAULT_DEMO, Folder
from croupier.runtime.embedded.postgres import check_database
from croupier.settings import Settings, given_settings, settings_from
from croupier.settings.services import DEFAULT_LIVE

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of a demo or of a live installation.",
)


@asynccontextmanager
async def installation(
    data_dir: Path | None, *, create: bool = False, check: bool = True
) -> AsyncIterator[Settings]:
    """The installation's settings, with a database that answers for the length of the block.

    With `create`, a live installation that has never run gets its folder and its database.
    Without `check`, it is for the caller to wait for a database that is not embedded.
    """
    folder = Folder(data_dir) if data_dir else _default_folder()
    values = _values(folder)
    external = None if folder.kind == "demo" else settings_from(values).database_url
    if external and (folder.kind or not data_dir):
        if check:
            await check_database(external.get_secret_value())
        yield settings_from(values)
    elif folder.kind and (folder.postgres / "data").exists():
        async with folder.database() as url:
            yield settings_from(values | {"database_url": url})
    elif create and not external and folder.kind != "demo":
        with folder.claimed("run"):
            async with folder.database() as url:
                yield settings_from(_values(folder) | {"database_url": url})
    else:
        raise Problem(
            f"{folder.path} holds no Croupier data. "
            "Start `croupier run` once, or name another folder with --data-dir."
        )


def settings_of(data_dir: Path | None) -> Settings:
    """For a verb that needs no database."""
    return settings_from(_values(Folder(data_dir) if data_dir else _default_folder()))


def _values(folder: Folder) -> dict[str, Any]:
    values: dict[str, Any]
    if folder.demo_settings.exists():
        values = json.loads(folder.demo_settings.read_text())
    else:
        values = given_settings()
    if folder.kind and "seal_key" not in values:
        values["seal_key"] = folder.seal_key()
    return values | {"data_dir": folder.path}


def _default_folder() -> Folder:
    given = given_settings()
    live, demo = Folder(Path(given.get("data_dir", DEFAULT_LIVE))), Folder(DEFAULT_DEMO)
    configured = live.kind or given.keys() & {"data_dir", "database_url"}
    return demo if demo.kind and not configured else live
