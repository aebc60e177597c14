"""What every form of the table says in the same way."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from glossator.comparison import Clash, Comparison, Quantity, Use
from glossator.notation import text_to_unicode, to_unicode
from glossator.notation.units import DIMENSIONLESS

CLASHES = "Symbols that mean different things in different papers"
MOST_COLUMNS = 100
"""A grid grows as the square of the papers, and nearly all of it is empty."""


def has_grid(comparison: Comparison) -> bool:
    return len(comparison.papers) <= MOST_COLUMNS


def unit_of(use: Use) -> str:
    normal = use.definition.normal_unit
    if normal == DIMENSIONLESS.normal:
        return "-"
    return normal or text_to_unicode(use.definition.unit or "")


def by_paper(quantity: Quantity) -> dict[str, list[Use]]:
    uses = defaultdict(list)
    for use in quantity.uses:
        uses[use.paper].append(use)
    return dict(uses)


def by_notation(quantity: Quantity) -> list[list[Use]]:
    """The uses that have the same symbol and unit, the commonest first."""
    uses = defaultdict(list)
    for use in quantity.uses:
        uses[use.latex, unit_of(use)].append(use)
    return sorted(uses.values(), key=len, reverse=True)


def meanings(clash: Clash) -> list[tuple[str, Sequence[str]]]:
    """Each name with its papers, and with its dimension where only that differs."""
    count = Counter(meaning.name.lower() for meaning in clash.meanings)
    return [
        (
            f"{one.name}, {one.dimension or 'no unit'}"
            if count[one.name.lower()] > 1
            else one.name,
            one.papers,
        )
        for one in clash.meanings
    ]


def with_unit(symbol: str, use: Use) -> str:
    return f"{symbol} [{unit}]" if (unit := unit_of(use)) else symbol


def cell(uses: Iterable[Use]) -> str:
    return "; ".join(with_unit(to_unicode(use.latex), use) for use in uses)


def _counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def summary(comparison: Comparison) -> str:
    shared = sum(len(row.papers) > 1 for row in comparison.quantities)
    quantities = _counted(len(comparison.quantities), "quantity", "quantities")
    papers = _counted(len(comparison.papers), "paper", "papers")
    return f"{papers}, {quantities}, {shared:,} in more than one paper"
