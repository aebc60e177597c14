"""Uses become rows by look-up, never by comparing pairs, so the time grows as the papers do."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from glossator.comparison import Quantity, Use
from glossator.document import language_of
from glossator.library.compare.doubts import split_doubtful
from glossator.library.compare.wording import Key, is_bare_kind, key_of, told_by_unit
from glossator.notation.units import DIMENSIONLESS

_CLEAR_MAJORITY = 0.75


class Row(NamedTuple):
    key: Key
    quantity: Quantity


def find_rows(uses: Iterable[Use]) -> list[Row]:
    named: dict[Key, list[Use]] = defaultdict(list)
    for key, use in _distinct(uses):
        named[key].append(use)
    return _ordered(
        [
            _row(key, dimension, found)
            for key, worded in _completed(named).items()
            for alike in split_doubtful(key, worded)
            for dimension, found in _by_dimension(alike).items()
        ]
    )


def _distinct(uses: Iterable[Use]) -> list[tuple[Key, Use]]:
    """Where a nomenclature and the prose say the same, the one with a unit speaks for both."""
    said: dict[tuple[Key, str, str], dict[str | None, Use]] = defaultdict(dict)
    for use in uses:
        same = said[key_of(use.definition.text, use.latex), use.paper, use.latex]
        known = same.setdefault(use.definition.dimension, use)
        if use.definition.unit and not known.definition.unit:
            same[use.definition.dimension] = use
    return [
        (key, use)
        for (key, _, _), same in said.items()
        for dimension, use in same.items()
        if dimension is not None or len(same) == 1
    ]


def _completed(named: dict[Key, list[Use]]) -> dict[Key, list[Use]]:
    """A "flow rate" in kg/s joins a "mass flow rate" in kg/s."""
    known = {(key, use.definition.dimension) for key, uses in named.items() for use in uses}
    qualifiers = told_by_unit()
    completed = defaultdict(list)
    for key, uses in named.items():
        for use in uses:
            dimension = use.definition.dimension
            telling = dimension not in (None, DIMENSIONLESS.dimension)
            fuller = map(key.adding, qualifiers if telling else ())
            completed[next((one for one in fuller if (one, dimension) in known), key)].append(use)
    return completed


def _by_dimension(uses: list[Use]) -> dict[str | None, list[Use]]:
    """A use without a unit goes with the others only where they all but agree."""
    counts = Counter(use.definition.dimension for use in uses if use.definition.dimension)
    usual = next((one for one, n in counts.items() if n >= _CLEAR_MAJORITY * counts.total()), None)
    split = defaultdict(list)
    for use in uses:
        split[use.definition.dimension or usual].append(use)
    return split


def _row(key: Key, dimension: str | None, uses: list[Use]) -> Row:
    def folded(text: str) -> str:
        return text.lower().removesuffix("s")

    def rank(text: str) -> tuple[bool, int, bool, int, str]:
        return language_of(text) != "en", -counts[folded(text)], text[:1].isupper(), len(text), text

    counts = Counter(folded(use.definition.text) for use in uses)
    name = min({use.definition.text for use in uses}, key=rank)
    return Row(key, Quantity(name, dimension, tuple(sorted(uses, key=lambda use: use.paper))))


def _ordered(rows: list[Row]) -> list[Row]:
    """Shared rows first, and all the temperatures together, so that near misses are adjacent."""
    widest: dict[str, int] = defaultdict(int)
    for key, quantity in rows:
        widest[key.head] = max(widest[key.head], len(quantity.papers))

    def rank(row: Row) -> tuple[bool, bool, int, str, int, Key]:
        papers, head = len(row.quantity.papers), row.key.head
        return is_bare_kind(row.key), papers == 1, -widest[head], head, -papers, row.key

    return sorted(rows, key=rank)
