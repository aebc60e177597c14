"""Symbols that are never defined, or not until well after their first use."""

from collections.abc import Iterator
from functools import cache

from glossator.analysis import Definition
from glossator.check.conventions import needs_no_definition
from glossator.check.findings import Finding
from glossator.check.kin import flat, parts_of
from glossator.check.plain import is_plain_use
from glossator.check.usage import Usage, Use
from glossator.check.wording import explains, is_named_nearby
from glossator.symbols.meanings import is_bare_kind

_PATIENCE = 5
"""The sentences that a reader will wait for a definition, beyond the paragraph."""
_SHORT = 5
"""In an equation of so few symbols, two may be left out together."""
_COUNTERS = ("n", "N")
"""They count one thing here and another there."""


def undefined_or_late(usage: Usage) -> Iterator[Finding]:
    @cache
    def explained_at(name: str) -> int | None:
        return min(_explanations(name, usage), default=None)

    for name, rows in usage.rows.items():
        first = next((use for use in usage.uses[name] if is_plain_use(use, name)), None)
        if not first:
            continue
        places = [at for at in map(explained_at, _explainers(name, usage)) if at is not None]
        if (places and not _is_late(min(places), first, usage)) or needs_no_definition(name, usage):
            continue
        if not places:
            if any(_is_left_out(use, name, usage) for use in usage.uses[name]):
                yield Finding("undefined", name, "is never defined", first.maths.location)
        elif name not in _COUNTERS and (row := _first_in_chapter(rows, first, usage)):
            message = f'is used before it is defined as "{row.text}"'
            yield Finding("defined-late", name, message, first.maths.location, row.location)


def _is_left_out(use: Use, name: str, usage: Usage) -> bool:
    """The paper explains this equation's other symbols: all of them, or one right below it."""
    if not is_plain_use(use, name):
        return False
    others = [other for other in use.formula.symbols if other != name]
    rows = [row for other in others for row in usage.rows.get(other, ())]
    if any(0 <= (row.location.sentence or 0) - use.number <= 1 for row in rows):
        return True
    bare = (o for o in others if not usage.rows.get(o) and o not in use.formula.targets)
    unexplained = sum(not needs_no_definition(other, usage) for other in bare)
    return unexplained <= (1 if use.maths.display and len(others) < _SHORT else 0)


def _is_late(number: int, first: Use, usage: Usage) -> bool:
    """In a later section, or after other matters. A list of definitions is no other matter."""
    if number <= max(first.block.end, first.number + 2):
        return False
    between = [block for block in usage.document.blocks if first.block.end <= block.start < number]
    prose = [block for block in between if block.kind == "paragraph"]
    sentences = usage.document.sentences
    others = [
        sentence
        for block in prose
        for sentence in sentences[block.start : min(block.end, number)]
        if "$" not in sentence.text[:8]
    ]
    return len(others) >= _PATIENCE or any(block.kind == "heading" for block in between)


def _explainers(name: str, usage: Usage) -> list[str]:
    """`T` explains `T_w` and `T_{in}` explains `T_{out}`, but `C_p` does not explain `C_d`."""
    obscure = {label for label in parts_of(name).labels if len(label) == 1} - usage.known_labels
    return [
        kin
        for kin in usage.family(name)
        if not obscure or not parts_of(kin).labels or obscure <= parts_of(kin).labels
    ]


def _explanations(name: str, usage: Usage) -> Iterator[int]:
    """Sentences that define a symbol, or may. A list or a table counts as the first sentence."""
    for row in usage.rows.get(name, ()):
        yield (row.location.sentence or 0) if row.origin == "prose" else 0
    for use in usage.uses[name]:
        if explains(use, name) or is_named_nearby(use, name, usage.document.sentences):
            yield use.number
            break
    if flat(name) in usage.typed:
        yield usage.typed[flat(name)]


def _first_in_chapter(rows: tuple[Definition, ...], first: Use, usage: Usage) -> Definition | None:
    """Another chapter may well mean something else by the letter."""
    chapter = usage.chapter(first.number)
    own = (row for row in rows if usage.chapter(row.location.sentence) == chapter)
    own = (row for row in own if not is_bare_kind(row))
    return min(own, key=lambda row: row.location.sentence or 0, default=None)
