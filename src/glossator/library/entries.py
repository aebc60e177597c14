"""An analysis in the form in which it is stored. Workers make it, so the writer only copies."""

import zlib
from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct, msgpack

from glossator.analysis import Analysis, Definition, Problem
from glossator.document import Language
from glossator.library import terms
from glossator.library.results import Finding
from glossator.notation import text_to_unicode
from glossator.writers.places import Places

T = TypeVar("T")

LONGEST, STEPS = 63, 64
"""A rank holds a length up to `LONGEST`, and a score in so many steps."""


class Entry(Struct, frozen=True, array_like=True):
    rank: int
    """Lowest is best. Of wordings that hold all a query's words, the shortest fits it best."""
    terms: str
    finding: Finding


class Reading(Struct, frozen=True, tag=True):
    title: str | None
    language: Language
    defined: int
    problems: int
    warnings: list[str]
    entries: bytes
    symbols: bytes
    analysis: bytes


def pack(value: object) -> bytes:
    return zlib.compress(msgpack.encode(value))


def unpack(data: bytes, kind: type[T]) -> T:
    return msgpack.decode(zlib.decompress(data), type=kind)


def reading_of(analysis: Analysis) -> Reading:
    return Reading(
        analysis.title,
        analysis.language,
        sum(bool(symbol.definitions) for symbol in analysis.symbols),
        len(analysis.problems),
        [str(warning) for warning in analysis.warnings],
        pack(list(entries_of(analysis))),
        pack(analysis.symbols),
        zlib.compress(analysis.to_json().encode()),
    )


def entries_of(analysis: Analysis) -> Iterator[Entry]:
    places = Places(analysis.document)
    for symbol in analysis.symbols:
        names = [terms.symbol_term(symbol.latex), *terms.near_terms(symbol.latex)]
        for definition in _distinct(symbol.definitions):
            yield _definition(symbol.latex, names, definition, places)
    for short in analysis.abbreviations:
        names = [*terms.word_terms(terms.MEANING, short.name)]
        yield _definition(short.name, names, short.definition, places, is_symbol=False)
    for problem in analysis.problems:
        yield _problem(problem, places)


def _distinct(definitions: tuple[Definition, ...]) -> Iterator[Definition]:
    """Prose that only repeats the nomenclature is no second result."""
    said: set[tuple[str, str | None, str | None]] = set()
    for definition in definitions:
        text = definition.text.casefold()
        if (text, definition.unit, definition.value) not in said:
            said |= {(text, unit, None) for unit in (definition.unit, None)}
            said.add((text, definition.unit, definition.value))
            yield definition


def _definition(
    name: str, names: list[str], found: Definition, places: Places, is_symbol: bool = True
) -> Entry:
    finding = Finding(
        "symbol" if is_symbol else "abbreviation", name, found.text, found.unit, found.value,
        found.score, found.sentence, found.location, places.name(found.location), None,
    )  # fmt: skip
    spellings = filter(None, (found.unit, found.normal_unit))
    units = [term for unit in spellings for term in terms.unit_terms(unit)]
    return _entry(finding, [*names, *units, *terms.word_terms(terms.MEANING, found.text)])


def _problem(found: Problem, places: Places) -> Entry:
    finding = Finding(
        "problem", None, found.content, None, None,
        found.score, found.sentence, found.location, places.name(found.location), found.solution,
    )  # fmt: skip
    context = (
        f"{found.content} {found.sentence} {found.solution.sentence if found.solution else ''}"
    )
    content = terms.word_terms(terms.CONTENT, found.content)
    return _entry(finding, [*content, *terms.word_terms(terms.CONTEXT, context)])


def _entry(finding: Finding, found_by: list[str]) -> Entry:
    words = terms.words(text_to_unicode(finding.text))
    length = sum(len(word) if terms.is_japanese(word) else 1 for word in words)
    doubt = round((1 - min(max(finding.score, 0), 1)) * (STEPS - 1))
    return Entry(min(length, LONGEST) * STEPS + doubt, " ".join(dict.fromkeys(found_by)), finding)
