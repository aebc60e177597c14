"""The tables that people read, whichever markup they are then written in."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from glossator.analysis import Analysis, Definition, Entry, Equation, Problem, Symbol
from glossator.document import find_maths, strip_dollars
from glossator.writers.places import Places
from glossator.writers.safe import printable
from glossator.writers.tables import entries


class Section(NamedTuple):
    """Cells are the paper's text, with maths in `$...$`. `note` stands under the table."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


def sections(analysis: Analysis) -> Iterator[Section]:
    places = Places(analysis.document)
    if analysis.only != "problems":
        yield _symbols(analysis.symbols, places)
        if listed := [_entry_row(kind, entry, places) for kind, entry in entries(analysis)]:
            yield Section("Indices and abbreviations", ("Name", "Meaning", "Where"), listed)
        named = [one for one in analysis.equations if one.number or one.defines]
        if rows := [_equation_row(equation, places) for equation in named]:
            yield Section("Equations", ("Equation", "Defines", "Uses", "Where"), rows)
    if analysis.only != "symbols":
        rows = [_problem_row(problem, places) for problem in analysis.problems]
        note = "" if rows else "No problem was found."
        yield Section("Problems", ("Problem", "Solution", "Where"), rows, note)


def marked_up(text: str, words: Callable[[str], str], maths: Callable[[str], str]) -> str:
    """One line, with `maths` applied to what is inside each `$...$` and `words` to the rest."""
    text = printable(text)
    parts, at = [], 0
    for start, end in find_maths(text):
        parts += [words(text[at:start]), maths(strip_dollars(text[start:end]))]
        at = end
    return "".join(parts) + words(text[at:])


def entry_name(kind: str, entry: Entry) -> str:
    """A subscript is shown below a stand-in, so that it is not taken for a symbol."""
    mark = {"subscript": "_", "superscript": "^"}.get(kind)
    return rf"$(\cdot){mark}{{{entry.name}}}$" if mark else entry.name


def _symbols(symbols: Sequence[Symbol], places: Places) -> Section:
    rows = [
        (f"${symbol.latex}$", one.text, one.value or "", one.unit or "", _where(one, places))
        for symbol in symbols
        for one in symbol.definitions
    ]
    headers = ("Symbol", "Meaning", "Value", "Unit", "Where")
    kept = [at for at, name in enumerate(headers) if name != "Value" or any(r[at] for r in rows)]
    undefined = ", ".join(f"${symbol.latex}$" for symbol in symbols if not symbol.definitions)
    note = f"Used but never defined: {undefined}" if undefined else ""
    return Section(
        "Symbols",
        [headers[at] for at in kept],
        [[row[at] for at in kept] for row in rows],
        note if symbols else "No symbol was found.",
    )


def _where(definition: Definition, places: Places) -> str:
    origin = "" if definition.origin == "prose" else f" ({definition.origin})"
    return places.name(definition.location) + origin


def _entry_row(kind: str, entry: Entry, places: Places) -> Sequence[str]:
    return entry_name(kind, entry), entry.definition.text, _where(entry.definition, places)


def _equation_row(equation: Equation, places: Places) -> Sequence[str]:
    return (
        f"({equation.number})" if equation.number else "",
        f"${equation.defines}$" if equation.defines else "",
        ", ".join(f"${name}$" for name in equation.symbols if name != equation.defines),
        places.name(equation.location),
    )


def _problem_row(problem: Problem, places: Places) -> Sequence[str]:
    where = places.name(problem.location)
    if solution := problem.solution:
        return problem.content, solution.sentence, f"{where} → {places.name(solution.location)}"
    return problem.content, "", where
