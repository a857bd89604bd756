from pathlib import Path
from typing import Any

import click

from croupier.cli.installation import data_dir_option
from croupier.demo.running import run_demo
from croupier.runtime.embedded.folder import DEFAULT_DEMO, Folder
from croupier.runtime.embedded.supervisor import until_stopped
from croupier.settings.services import http_url


@click.command()
@data_dir_option
@click.option("--no-browser", is_flag=True, help="Do not open the playground.")
@click.option(
    "--telegram-url",
    type=http_url,
    metavar="URL",
    help="Use this Bot API server, in place of the playground.",
)
def demo(data_dir: Path | None, no_browser: bool, telegram_url: str | None) -> None:
    """Play in the browser, with Telegram, chains and the beacon all on this machine.

    Started again on the same folder, it has all its data and its games carry on.
    """
    folder = Folder(data_dir or DEFAULT_DEMO)

    def announce(endpoints: dict[str, Any]) -> None:
        playground = endpoints["playground"]
        click.echo("\nThe demo is ready. Ctrl-C stops it.")
        click.echo(
            f"  Playground   {playground}" if playground else f"  Telegram     {telegram_url}"
        )
        click.echo(f"  Temporal UI  {endpoints['temporal_ui']}")
        click.echo(f"  Desk         {endpoints['desk']} (`croupier desk login`)")
        click.echo(f"  Data, logs   {folder.path}")
        if playground and not no_browser:
            click.launch(playground)

    until_stopped(run_demo(folder, telegram_url, announce))
