"""`croupier assets`: which coins and tokens the bot takes."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path

import click

from croupier.chains.connect import open_chains
from croupier.chains.interface import Chain, Unreachable
from croupier.cli.books import json_option, read_books
from croupier.cli.installation import data_dir_option, installation
from croupier.desk.audit_log import record, shell_actor
from croupier.games.amounts import find_asset
from croupier.games.money import Asset
from croupier.ledger.assets import enabled_assets
from croupier.ledger.database import Database, Sql, Tx
from croupier.problem import Problem
from croupier.wallet.addresses import chains_for
from croupier.wallet.tokens import all_assets, list_token

Change = Callable[[Tx, Mapping[str, Chain]], Awaitable[str]]


@click.group()
def assets() -> None:
    """The coins and tokens that the bot takes. A change applies at once."""


@assets.command()
@click.argument("address")
@click.option("--ticker", help="What players type. An ERC-20 gives its own by default.")
@click.option("--chain", "name", help="The chain's name, if the address could be on several.")
@data_dir_option
def add(address: str, ticker: str | None, name: str | None, data_dir: Path | None) -> None:
    """List the token whose mint or contract is ADDRESS, unless it would break the books."""

    async def change(tx: Tx, chains: Mapping[str, Chain]) -> str:
        chain = _chain_of(chains, address.strip(), name)
        bound = await tx.value("SELECT network_id FROM networks WHERE chain = $1", chain.name)
        if bound != (await chain.identify()).id:
            raise Problem(f"Start Croupier on this {chain.title} network first.")
        asset, warnings = await list_token(tx, chain, address, ticker)
        await _switch(tx, asset, "asset.add", enabled=True)
        listed = f"{asset.ticker} is listed on {chain.title}, with {asset.decimals} decimals."
        return "\n".join([listed, *(f"Warning: {warning}" for warning in warnings)])

    _run(data_dir, change)


@assets.command("list")
@json_option
@data_dir_option
def list_assets(as_json: bool, data_dir: Path | None) -> None:
    """Show every asset, with its chain, decimals and address."""

    async def read(sql: Sql) -> list[dict[str, object]]:
        enabled = await enabled_assets(sql)
        return [each.model_dump() | {"enabled": each in enabled} for each in await all_assets(sql)]

    rows = read_books(data_dir, read)
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    for row in rows:
        where, status = row["chain"] or "play money", "enabled" if row["enabled"] else "disabled"
        line = f"{row['ticker']:<13}{where:<21}{row['decimals']:>2} decimals  {status:<10}"
        click.echo(f"{line}{row['address'] or ''}".rstrip())


@assets.command()
@click.argument("ticker")
@data_dir_option
def disable(ticker: str, data_dir: Path | None) -> None:
    """Offer no new games, tips or deposits in TICKER. Players can still withdraw it."""

    async def change(tx: Tx, _chains: Mapping[str, Chain]) -> str:
        asset = await _named(tx, ticker)
        await _switch(tx, asset, "asset.disable", enabled=False)
        return f"{asset.ticker} is disabled. Running games finish, and balances can be withdrawn."

    _run(data_dir, change)


@assets.command()
@click.argument("ticker")
@data_dir_option
def enable(ticker: str, data_dir: Path | None) -> None:
    """Offer TICKER again."""

    async def change(tx: Tx, _chains: Mapping[str, Chain]) -> str:
        asset = await _named(tx, ticker)
        await _switch(tx, asset, "asset.enable", enabled=True)
        return f"{asset.ticker} is enabled."

    _run(data_dir, change)


def _chain_of(chains: Mapping[str, Chain], address: str, name: str | None) -> Chain:
    if not chains:
        raise Problem("No chain is set up. See docs/operators.md.")
    if name is None and len(possible := chains_for(chains, address)) == 1:
        return possible[0]
    if (name := (name or "").strip().lower()) not in chains:
        raise Problem(f"Check the address, and name its chain with --chain: {', '.join(chains)}.")
    return chains[name]


async def _named(sql: Sql, ticker: str) -> Asset:
    held = [asset for asset in await all_assets(sql) if not asset.is_play_money]
    if (asset := find_asset(ticker.strip(), held)) is None:
        tickers = ", ".join(each.ticker for each in held) or "none"
        raise Problem(f"{ticker} is not a listed coin or token. There are: {tickers}.")
    return asset


async def _switch(tx: Tx, asset: Asset, action: str, *, enabled: bool) -> None:
    await tx.execute("UPDATE assets SET enabled = $2 WHERE id = $1", asset.id, enabled)
    await record(tx, shell_actor(), action, asset.id, ticker=asset.ticker)


def _run(data_dir: Path | None, change: Change) -> None:
    async def run() -> str:
        async with installation(data_dir) as settings, open_chains(settings) as chains:
            url = settings.database_url.get_secret_value() if settings.database_url else ""
            async with Database.open(url) as database, database.transaction() as tx:
                return await change(tx, chains)

    try:
        click.echo(asyncio.run(run()))
    except Unreachable as error:
        raise Problem(f"The chain gave no answer, so nothing was changed. {error}") from None
