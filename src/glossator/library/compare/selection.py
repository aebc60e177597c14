"""A part of a comparison."""

from msgspec.structs import replace

from glossator.comparison import Comparison, Quantity
from glossator.library.compare.wording import key_of
from glossator.notation import canonical, text_to_unicode, to_unicode


def select(comparison: Comparison, find: str | None = None, min_papers: int = 1) -> Comparison:
    """The rows of so many papers that have the symbol `find`, or all its words."""
    rows = [row for row in comparison.quantities if len(row.papers) >= min_papers]
    if find is None:
        return replace(comparison, quantities=tuple(rows))
    used = {use.latex for row in rows for use in row.uses}
    typed = canonical(find.strip("$ "))
    if symbols := {latex for latex in used if latex == typed or to_unicode(latex) == find}:
        found = [row for row in rows if any(use.latex in symbols for use in row.uses)]
    else:
        found = [row for row in rows if _says(row, find)]
        symbols = {use.latex for row in found for use in row.uses}
    clashes = tuple(clash for clash in comparison.clashes if clash.latex in symbols)
    return replace(comparison, quantities=tuple(found), clashes=clashes)


def _says(row: Quantity, find: str) -> bool:
    """As typed, or by a synonym: both "heat" and "enthalpy" find the heat of reaction."""
    words = _words(find)
    return any(
        find.lower() in text_to_unicode(text).lower() or (words and words <= _words(text))
        for text in {use.definition.text for use in row.uses}
    )


def _words(text: str) -> set[str]:
    key = key_of(text)
    return set(" ".join((key.head, *key.modifiers)).split())
