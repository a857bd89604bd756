"""Printing a benchmark's figures."""

import statistics
from collections.abc import Mapping, Sequence


def percentile(values: Sequence[float], percent: int) -> float:
    if len(values) == 1:
        return values[0]
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]


def compare(title: str, columns: Mapping[str, Mapping[str, float]]) -> None:
    """Prints two columns of figures, and the second as a multiple of the first."""
    (first_name, first), (second_name, second) = columns.items()
    print(f"\n{title}\n{'':36}{first_name:>12}{second_name:>12}{'ratio':>9}")
    for name, value in first.items():
        ratio = f"{second[name] / value:9.3f}" if value else ""
        print(f"{name:36}{value:12.1f}{second[name]:12.1f}{ratio}", flush=True)
