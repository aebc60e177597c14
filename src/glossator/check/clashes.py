"""Symbols that are given two meanings."""

import re
from collections.abc import Iterator
from itertools import combinations

from glossator.analysis import Definition
from glossator.check.conventions import is_index
from glossator.check.findings import Finding
from glossator.check.kin import is_one_symbol
from glossator.check.quantities import head_of, kinds_of
from glossator.check.usage import Usage
from glossator.symbols.meanings import words_of

_SURE, _CLOSE = 0.9, 2
_PARAMETER = re.compile(r"(?i). (?:coefficient|factor|ratio|constant|exponent)$|.[係定]数$")


def two_meanings(usage: Usage) -> Iterator[Finding]:
    for name in usage.rows:
        clash = next(_clashes(name, usage), None)
        if clash and is_one_symbol(name) and not is_index(name, usage):
            first, second = clash
            message = f'is "{second.text}" here, but also "{first.text}"'
            yield Finding("two-meanings", name, message, second.location, first.location)


def _clashes(name: str, usage: Usage) -> Iterator[tuple[Definition, Definition]]:
    rows = usage.rows[name]
    # The words before a display equation are often about another symbol of it.
    inline = {use.number for use in usage.uses[name] if not use.maths.display}
    listed = [row for row in rows if row.origin == "nomenclature"]
    stated = [row for row in rows if row.origin in ("prose", "table", "correction")]
    stated = [row for row in stated if row.score >= _SURE and row.location.sentence in inline]
    stated = [row for row in stated if not _ends_a_longer_name(row)]
    stated.sort(key=lambda row: row.location.sentence or 0)
    # A nomenclature holds in every chapter, and may list several meanings on purpose.
    if listed:
        yield from ((listed[0], row) for row in stated if all(_differ(row, e) for e in listed))
        return
    for first, second in combinations(stated, 2):
        chapters = {usage.chapter(row.location.sentence) for row in (first, second)}
        if len(chapters) == 1 and _differ(first, second):
            yield first, second


def _differ(a: Definition, b: Definition) -> bool:
    """Other words are not enough: they are mostly another name for the same thing."""
    # Close together, one says what the other is: "the Nusselt number", "the ratio of ...".
    if abs((a.location.sentence or 0) - (b.location.sentence or 0)) < _CLOSE:
        return False
    if len(shared := _roots(a) & _roots(b)) > 1:
        return False
    unlike = not shared
    if a.dimension and b.dimension:
        return unlike and a.dimension != b.dimension
    first, second = kinds_of(head_of(a.text)), kinds_of(head_of(b.text))
    if first & kinds_of(b.text) or second & kinds_of(a.text):
        return False
    if first and second:
        return True
    other = head_of(b.text if first else a.text)
    return unlike and bool(first or second) and bool(_PARAMETER.search(other))


def _ends_a_longer_name(row: Definition) -> bool:
    """As "deformation" does in "the stress in the plane of the deformation $s$"."""
    return any(row.sentence[:start].endswith(" of the ") for start, _ in row.pieces[:1])


def _roots(row: Definition) -> set[str]:
    return {word[:5] for word in words_of(row.text)}
