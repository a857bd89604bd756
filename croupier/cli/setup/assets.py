"""`croupier assets`: which coins and tokens the bot takes."""

import json

import click

from croupier.chains.interface import Chain, Unreachable
from croupier.cli.verbs import Chains, json_option, on_database
from croupier.db.database import Sql, Tx
from croupier.ledger.assets import enabled_assets, set_enabled
from croupier.money.amounts import find_asset
from croupier.money.assets import Asset
from croupier.payments.deposits.addresses import chains_for
from croupier.payments.networks import known_networks
from croupier.payments.treasury.tokens import all_assets, list_token
from croupier.problem import Problem
from croupier.staff.audit_log import record, shell_actor


@click.group()
def assets() -> None:
    """The coins and tokens that the bot takes. A change applies at once."""


@assets.command()
@click.argument("address")
@click.option("--ticker", help="What players type. An ERC-20 gives its own by default.")
@click.option("--chain", "name", help="The chain's name, if the address could be on several.")
@on_database
async def add(tx: Tx, chains: Chains, address: str, ticker: str | None, name: str | None) -> str:
    """List the token whose mint or contract is ADDRESS, unless it would break the books."""
    chain = _chain_of(chains, address.strip(), name)
    bound = (await known_networks(tx)).get(chain.name)
    try:
        if (bound and bound.network_id) != (await chain.identify()).id:
            raise Problem(f"Start Croupier on this {chain.title} network first.")
        asset, warnings = await list_token(tx, chain, address, ticker)
    except Unreachable as error:
        raise Problem(f"The chain gave no answer, so nothing was changed. {error}") from None
    await _switch(tx, asset, "asset.add", enabled=True)
    listed = f"{asset.ticker} is listed on {chain.title}, with {asset.decimals} decimals."
    return "\n".join([listed, *(f"Warning: {warning}" for warning in warnings)])


@assets.command("list")
@json_option
@on_database
async def list_assets(tx: Tx, as_json: bool) -> str:
    """Show every asset, with its chain, decimals and address."""
    enabled, listed = await enabled_assets(tx), await all_assets(tx)
    if as_json:
        rows = [each.model_dump() | {"enabled": each in enabled} for each in listed]
        return json.dumps(rows, indent=2)
    return "\n".join(
        f"{each.ticker:<13}{each.chain or 'play money':<21}{each.decimals:>2} decimals  "
        f"{'enabled' if each in enabled else 'disabled':<10}{each.address or ''}".rstrip()
        for each in listed
    )


@assets.command()
@click.argument("ticker")
@on_database
async def disable(tx: Tx, ticker: str) -> str:
    """Offer no new games, tips or deposits in TICKER. Players can still withdraw it."""
    asset = await _named(tx, ticker)
    await _switch(tx, asset, "asset.disable", enabled=False)
    return f"{asset.ticker} is disabled. Running games finish, and balances can be withdrawn."


@assets.command()
@click.argument("ticker")
@on_database
async def enable(tx: Tx, ticker: str) -> str:
    """Offer TICKER again."""
    asset = await _named(tx, ticker)
    await _switch(tx, asset, "asset.enable", enabled=True)
    return f"{asset.ticker} is enabled."


def _chain_of(chains: Chains, address: str, name: str | None) -> Chain:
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
    await set_enabled(tx, asset.id, enabled)
    await record(tx, shell_actor(), action, asset.id, ticker=asset.ticker)
