"""Figures as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import fmean, stdev

Cell = str | float | None


def table(heads: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """Markdown, with shares in per cent."""
    lines = [heads, ["---"] * len(heads), *(list(map(_cell, row)) for row in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def spread(shares: Iterable[float | None], sign: str = "") -> str:
    """The mean and standard deviation of several runs, in per cent."""
    points = [100 * share for share in shares if share is not None]
    if not points:
        return "none"
    return f"{fmean(points):{sign}z.1f}" + (f" ± {stdev(points):.1f}" if len(points) > 1 else "")


def _cell(value: Cell) -> str:
    if isinstance(value, float):
        return f"{100 * value:.1f}"
    return "none" if value is None else f"{value:,}" if isinstance(value, int) else value
