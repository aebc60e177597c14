"""One row a symbol, from prose, nomenclatures and tables; and the equations that use them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from glossator.analysis import Definition, Entry, Equation, Symbol
from glossator.document import Document, Location, Maths, Sentence
from glossator.notation import Formula, read_formula
from glossator.symbols.composed import with_composed
from glossator.symbols.meanings import FIRST_MEANING, best_first
from glossator.symbols.nomenclature import read_nomenclature
from glossator.symbols.prose import read_prose
from glossator.symbols.quotes import Finding, Group
from glossator.symbols.tables import read_tables
from glossator.symbols.units import with_units
from glossator.symbols.values import with_values
from glossator.symbols.where_lists import read_where_lists

_NEEDS_NO_DEFINITION = frozenset({r"\pi", r"\Delta"})


class Notation(NamedTuple):
    symbols: tuple[Symbol, ...]
    abbreviations: tuple[Entry, ...]
    subscripts: tuple[Entry, ...]
    superscripts: tuple[Entry, ...]
    equations: tuple[Equation, ...]


class _Use(NamedTuple):
    sentence: Sentence
    maths: Maths
    formula: Formula


def find_notation(document: Document, models: Sequence[Path] = ()) -> Notation:
    listed = list(read_nomenclature(document))
    in_lists = {entry.definition.location.sentence for entry in listed}
    findings = [*listed, *_unlisted(document, in_lists, models)]
    definitions: dict[str, list[Definition]] = {}
    for name, definition, group in findings:
        if group == "symbols":
            definitions.setdefault(name, []).append(definition)
    scripts = {(f.name, f.definition.location) for f in findings if f.group != "symbols"}
    known = _known_names(definitions)
    uses = [
        _Use(sentence, maths, read_formula(sentence.latex(maths), known))
        for sentence in document.sentences
        if sentence.location.sentence not in in_lists
        for maths in sentence.maths
    ]
    uses = [use for use in uses if (use.formula.left, use.maths.location) not in scripts]
    subscripts = _entries(findings, "subscripts")
    symbols = with_values(_symbols(uses, definitions), definitions, document)
    return Notation(
        with_units(with_composed(symbols, subscripts)),
        _entries(findings, "abbreviations"),
        subscripts,
        _entries(findings, "superscripts"),
        tuple(_equation(use, known) for use in uses if use.maths.display),
    )


def _unlisted(
    document: Document, in_lists: set[int | None], models: Sequence[Path]
) -> Iterator[Finding]:
    tabled = [
        one for one in read_tables(document) if one.definition.location.sentence not in in_lists
    ]
    yield from tabled
    done = in_lists | {one.definition.location.sentence for one in tabled}
    prose = list(read_prose(document, done, models))
    yield from prose
    # The model is the better judge of where a name ends, so layout only fills what it left.
    sure = [one for one in prose if one.definition.score >= FIRST_MEANING]
    answered = {(one.name, one.definition.location.sentence) for one in sure}
    for one in read_where_lists(document):
        if (one.name, one.definition.location.sentence) not in answered:
            yield one


def _known_names(definitions: dict[str, list[Definition]]) -> frozenset[str]:
    """The defined names, and the stems of those such as `COP_{max}`."""
    stems = (re.match(r"[A-Z]{3,}(?=[_^])", name) for name in definitions)
    return frozenset(definitions) | {stem[0] for stem in stems if stem}


def _symbols(uses: list[_Use], definitions: dict[str, list[Definition]]) -> tuple[Symbol, ...]:
    """In order of first use; then those that are only listed."""
    mentions: Counter[str] = Counter()
    first: dict[str, Location] = {}
    for _, maths, formula in uses:
        whole = [formula.left] if formula.left in definitions else []
        for name in dict.fromkeys((*whole, *formula.symbols)):
            mentions[name] += 1
            first.setdefault(name, maths.location)
    for name, own in definitions.items():
        first.setdefault(name, own[0].location)
    return tuple(
        Symbol(name, mentions[name], best_first(definitions.get(name, ())), location)
        for name, location in first.items()
        if name in definitions or name not in _NEEDS_NO_DEFINITION
    )


def _entries(findings: list[Finding], group: Group) -> tuple[Entry, ...]:
    entries = {(one.name, one.definition.text): one for one in findings if one.group == group}
    return tuple(Entry(one.name, one.definition) for one in entries.values())


def _equation(use: _Use, known: frozenset[str]) -> Equation:
    sentence, maths, formula = use
    named = formula.targets or ((formula.left,) if formula.left in known else ())
    defines = named[0] if len(named) == 1 and formula.right else None
    latex = sentence.latex(maths) if maths.exact else None
    return Equation(maths.number, latex, defines, formula.symbols, maths.location)
