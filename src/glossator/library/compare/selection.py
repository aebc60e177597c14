"""A part of a comparison."""

from msgspec.structs import replace

from glossator.comparison import Comparison, Quantity
from glossator.library.compare.wording import Key, key_of
from glossator.notation import canonical, text_to_unicode, to_unicode


def select(comparison: Comparison, find: str | None = None, min_papers: int = 1) -> Comparison:
    """The rows of so many papers that have the symbol `find`, or all its words."""
    rows = [row for row in comparison.quantities if len(row.papers) >= min_papers]
    if find is None:
        return replace(comparison, quantities=tuple(rows))
    symbol, words = canonical(find.strip("$ ")), _words(key_of(text_to_unicode(find)))
    by_symbol = [row for row in rows if any(use.latex == symbol for use in row.uses)]
    # Unicode cannot be turned back into LaTeX in every case.
    found = by_symbol or [row for row in rows if _shows(row, find) or _says(row, words)]
    symbols = {symbol} if by_symbol else {use.latex for row in found for use in row.uses}
    clashes = tuple(clash for clash in comparison.clashes if clash.latex in symbols)
    return replace(comparison, quantities=tuple(found), clashes=clashes)


def _shows(row: Quantity, symbol: str) -> bool:
    return any(to_unicode(use.latex) == symbol for use in row.uses)


def _says(row: Quantity, words: set[str]) -> bool:
    texts = {use.definition.text for use in row.uses}
    return bool(words) and any(words <= _words(key_of(text)) for text in texts)


def _words(key: Key) -> set[str]:
    return set(" ".join((key.head, *key.modifiers)).split())
