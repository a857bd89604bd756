"""`croupier checker`: writes out the checker page."""

from typing import BinaryIO

import click

from croupier.checker import PAGE


@click.command()
@click.argument("file", type=click.File("wb"))
def checker(file: BinaryIO) -> None:
    """Write the page that checks a proof in a browser to FILE, to keep or to host."""
    file.write(PAGE.read_bytes())
