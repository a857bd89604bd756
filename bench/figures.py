"""Printing a benchmark's figures."""

import statistics
from collections.abc import Mapping, Sequence


def percentile(values: Sequence[float], percent: int) -> float:
    if len(values) == 1:
        return values[0]
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]


def compare(title: str, columns: Mapping[str, Mapping[str, float]]) -> None:
    """Prints two columns of figures in Markdown, and the second as a multiple of the first."""
    (first_name, first), (second_name, second) = columns.items()
    rows = [
        (
            name,
            f"{value:,.1f}",
            f"{second[name]:,.1f}",
            f"{second[name] / value:.3f}" if value else "",
        )
        for name, value in first.items()
    ]
    print_table((title, first_name, second_name, "Ratio"), rows)


def print_table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """In Markdown, with every column but the first aligned to the right."""
    widths = [max(4, *map(len, column)) for column in zip(heads, *rows, strict=True)]
    rule = ["-" * widths[0], *(":".rjust(width, "-") for width in widths[1:])]
    print()
    for name, *figures in (heads, rule, *rows):
        cells = [name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]
        print(f"| {' | '.join(cells)} |", flush=True)
