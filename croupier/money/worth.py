"""What follows from an asset's rough worth. Without one, each answer is the cautious one."""

import re
from decimal import Decimal
from fractions import Fraction
from math import ceil

from croupier.money.assets import Asset
from croupier.problem import Problem

# In dollars.
DUST = Decimal("0.01")
GAS_FLOOR = Decimal(1)
SWEEP_AT = Decimal(2)
REMIT_AT = Decimal(20)
REVIEW_ABOVE = Decimal(2000)
LEAST_WORTH, MOST_WORTH = Decimal("1e-18"), Decimal(10**9)

# Without a worth, dust is less than one part in so many of a whole coin or token.
SPECKS = 10_000


def is_dust(asset: Asset, units: int) -> bool:
    """Anyone can send it to any address, to put their own transaction in front of its owner."""
    return units < (asset.units_worth(DUST) or int(10**asset.decimals // SPECKS))


def in_units_of(asset: Asset, coin: Asset, cost: int) -> int | None:
    """A `cost` in the chain's coin, rounded up. None if either of two assets lacks a worth."""
    if asset.id == coin.id:
        return cost
    if not (asset.worth and coin.worth):
        return None
    rate = Fraction(coin.worth) / Fraction(asset.worth)
    return ceil(cost * rate * Fraction(10) ** (asset.decimals - coin.decimals))


def parse_worth(typed: str) -> Decimal:
    """A comma is refused, since 1,500 has two readings a thousand times apart."""
    figure = typed.strip().removeprefix("$")
    is_number = re.fullmatch(r"(\d+\.?\d*|\.\d+)(e-?\d{1,2})?", figure, re.ASCII | re.IGNORECASE)
    if not (is_number and LEAST_WORTH <= Decimal(figure) <= MOST_WORTH):
        raise Problem(
            f"{typed!r} is not a worth. Give the dollars that one is worth, above zero and with "
            "no comma, such as 1, 0.00002 or 60000."
        )
    return Decimal(figure)


def show_worth(asset: Asset) -> str:
    return f"${asset.worth.normalize():f}" if asset.worth else "no worth"
