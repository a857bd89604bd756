"""Listing a token, once its chain has shown that it would not break the books."""

import re

from croupier.chains.interface import Chain, Refused, TokenReport
from croupier.db.database import Sql
from croupier.ledger.assets import add_asset, asset_by_id, find_assets
from croupier.money.amounts import EVERYTHING, MULTIPLIERS, find_asset
from croupier.money.assets import Asset
from croupier.problem import Problem

MOST_DECIMALS = 24


async def all_assets(sql: Sql) -> list[Asset]:
    """Disabled ones too, but not the unlisted tokens that were only sent back."""
    return [each for each in await find_assets(sql) if not str(each.chain).endswith(":unlisted")]


async def list_token(
    sql: Sql, chain: Chain, address: str, ticker: str | None
) -> tuple[Asset, tuple[str, ...]]:
    """Returns the asset, with warnings if it is new. Raises `Problem` or `Unreachable`."""
    try:
        address = chain.parse_address(address.strip())
        asset_id, listed = f"{chain.name}:{address}", await all_assets(sql)
        if known := next((asset for asset in listed if asset.id == asset_id), None):
            if ticker and find_asset(ticker, [known]) is None:
                raise Problem(f"{address} is already listed as {known.ticker}.")
            return known, ()
        report = await chain.inspect(address)
    except Refused as refusal:
        why = refusal.detail or refusal.cause.replace("_", " ")
        raise Problem(f"{address} cannot be listed on {chain.title}: {why}.") from None
    ticker = free_ticker(ticker or _own_ticker(report), listed)
    if (decimals := report.token.decimals) > MOST_DECIMALS:
        raise Problem(f"{address} has {decimals} decimals, and the most is {MOST_DECIMALS}.")
    asset = Asset(id=asset_id, ticker=ticker, decimals=decimals, chain=chain.name, address=address)
    if not await add_asset(sql, asset):
        raise Problem(f"The ticker {ticker} has just been taken.")
    return await asset_by_id(sql, asset_id), report.warnings


def _own_ticker(report: TokenReport) -> str:
    if report.symbol is None:
        raise Problem("The chain gives no ticker for this token. Name one with --ticker.")
    return report.symbol


def free_ticker(typed: str, listed: list[Asset]) -> str:
    """One that players can type after an amount, and that then means nothing else."""
    ticker = typed.strip().removeprefix("$").upper()
    if not re.fullmatch(r"[A-Z][A-Z0-9]{1,11}", ticker) or ticker.lower() in (EVERYTHING, "to"):
        raise Problem(
            f"{typed!r} cannot be a ticker: use 2 to 12 letters and digits, a letter first, "
            "and not ALL or TO."
        )
    for asset in listed:
        shorter, longer = sorted([ticker.lower(), asset.ticker.lower()], key=len)
        if longer in {*(prefix + shorter for prefix in MULTIPLIERS), shorter + "s"}:
            raise Problem(f"The ticker {ticker} could be taken for {asset.ticker}. Name another.")
    return ticker
