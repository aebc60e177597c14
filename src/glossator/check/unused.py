"""Entries of the nomenclature that the text never uses."""

from collections.abc import Iterator

from msgspec.structs import replace

from glossator.analysis import Definition
from glossator.check.findings import Finding
from glossator.check.kin import flat, is_one_symbol, parts_of
from glossator.check.usage import Usage

_BETWEEN_LISTS = 20
"""So many sentences without an entry end a list."""
_MANY = 10


def unused(usage: Usage) -> Iterator[Finding]:
    written = {flat(name) for name, uses in usage.uses.items() if uses} | set(usage.typed)
    written |= {flat(label) for name in usage.uses for label in parts_of(name).labels}
    for entries in _lists(usage):
        findings = [
            Finding("unused", name, f'is listed as "{row.text}" and never used', row.location)
            for name, row in entries
            if is_one_symbol(name) and flat(name) not in written and not _is_used(name, usage)
        ]
        # Such a list most likely serves figures, or formulas that are pictures.
        if len(findings) >= max(_MANY, len(entries) / 2):
            more = f"{findings[0].message}, like {len(findings) - 1} more in this list"
            findings = [replace(findings[0], message=more)]
        yield from findings


def _lists(usage: Usage) -> list[list[tuple[str, Definition]]]:
    listed = {
        name: row
        for name, rows in usage.rows.items()
        for row in reversed(rows)
        if row.origin == "nomenclature"
    }
    lists: list[list[tuple[str, Definition]]] = []
    last = -_BETWEEN_LISTS
    for name, row in sorted(listed.items(), key=lambda entry: entry[1].location.sentence or 0):
        number = row.location.sentence or 0
        if number - last >= _BETWEEN_LISTS:
            lists.append([])
        lists[-1].append((name, row))
        last = number
    return lists


def _is_used(name: str, usage: Usage) -> bool:
    """`T` is used by `T_{in}`, `M_{i}` by `M_{CO}`, and `UA` by any maths that spells it."""
    stem, labels, _ = parts_of(name)
    if any(usage.uses[kin] and labels <= parts_of(kin).labels for kin in usage.family(name)):
        return True
    return len(stem) > 1 and any(flat(name) in flat(use.latex) for use in usage.all_uses)
