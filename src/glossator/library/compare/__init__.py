"""One table of notation across many papers."""

from collections.abc import Mapping, Sequence

from glossator.analysis import Symbol
from glossator.comparison import Comparison, Use
from glossator.library.compare.clashes import find_clashes
from glossator.library.compare.rows import find_rows
from glossator.library.compare.selection import select

__all__ = ["compare", "select"]


def compare(papers: Mapping[str, Sequence[Symbol]]) -> Comparison:
    """Which symbol and unit each paper, given by name, uses for each quantity."""
    rows = find_rows(
        Use(paper, symbol.latex, definition)
        for paper, symbols in papers.items()
        for symbol in symbols
        for definition in symbol.definitions
    )
    return Comparison(
        papers=tuple(papers),
        quantities=tuple(row.quantity for row in rows),
        clashes=find_clashes(rows),
    )
