from pathlib import Path

import click

from croupier.chains.keys import mnemonic_path, write_mnemonic
from croupier.cli.installation import data_dir_option
from croupier.problem import Problem
from croupier.settings import load_settings


@click.group()
def keys() -> None:
    """The mnemonic from which the hot wallet and all deposit addresses derive."""


@keys.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def new(file: Path | None, data_dir: Path | None) -> None:
    """Write 24 new words to FILE, readable by you only. It never overwrites.

    FILE defaults to CROUPIER_MNEMONIC_FILE, or else to `mnemonic` in the data folder.
    """
    usual = mnemonic_path(load_settings(**{"data_dir": data_dir} if data_dir else {}))
    path = (file or usual).absolute()
    try:
        write_mnemonic(path)
    except FileExistsError as error:
        raise Problem(f"{error.filename} exists already, and is left as it is.") from None
    click.echo(f"Wrote a new mnemonic to {path}")
    click.echo("Keep a copy offline. Whoever has these words has the money, and nobody else does.")
    if path != usual.absolute():
        click.echo(f"To use it, set CROUPIER_MNEMONIC_FILE={path}")
