"""An Analysis as flat tables, for pandas and spreadsheets."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from glossator.analysis import Analysis, Definition, Entry, Part, Table
from glossator.document import Location
from glossator.notation import text_to_unicode, to_unicode
from glossator.writers.sheets import Cell, Sheet

_Row = dict[str, Cell]

_MEANING = "meaning unit value normal_unit dimension origin score"
_PLACE = "file line page sentence_number"


def sheet(analysis: Analysis, table: Table) -> Sheet:
    """The columns are the same for every paper, and a cell with nothing to say is None."""
    if table not in _LAYOUTS:
        raise ValueError(f"the tables are {', '.join(_LAYOUTS)}, not {table!r}")
    layout = _LAYOUTS[table]
    headers = layout.columns.split()
    rows = [[row.get(header) for header in headers] for row in layout.rows(analysis)]
    return Sheet(table.capitalize(), headers, rows)


def workbook(analysis: Analysis) -> list[Sheet]:
    """The tables of the parts that were asked for. Few papers have the last."""
    asked = (name for name, layout in _LAYOUTS.items() if analysis.only in (None, layout.part))
    sheets = (sheet(analysis, name) for name in asked)
    return [one for one in sheets if one.rows or one.name != "Abbreviations"]


def entries(analysis: Analysis) -> Iterator[tuple[str, Entry]]:
    """What the paper explains besides its symbols, each with its kind."""
    yield from (("subscript", entry) for entry in analysis.subscripts)
    yield from (("superscript", entry) for entry in analysis.superscripts)
    yield from (("abbreviation", entry) for entry in analysis.abbreviations)


def _symbols(analysis: Analysis) -> Iterator[_Row]:
    for symbol in analysis.symbols:
        name: _Row = {
            "symbol": to_unicode(symbol.latex),
            "latex": symbol.latex,
            "mentions": symbol.mentions,
        }
        for rank, definition in enumerate(symbol.definitions, 1):
            yield name | {"rank": rank} | _meaning(definition)
        if not symbol.definitions:
            yield name | _place(symbol.location)


def _equations(analysis: Analysis) -> Iterator[_Row]:
    for equation in analysis.equations:
        yield {
            "number": equation.number,
            "defines": equation.defines and to_unicode(equation.defines),
            "symbols": "; ".join(map(to_unicode, equation.symbols)),
            "latex": equation.latex,
            **_place(equation.location),
        }


def _problems(analysis: Analysis) -> Iterator[_Row]:
    for problem in analysis.problems:
        solution = problem.solution
        yield {
            "problem": text_to_unicode(problem.content),
            "cue": problem.cue,
            "score": problem.score,
            "repeats": len(problem.repeats),
            "sentence": problem.sentence,
            "solution": solution.sentence if solution else None,
            **_place(problem.location),
            **(_place(solution.location, "solution_") if solution else {}),
        }


def _abbreviations(analysis: Analysis) -> Iterator[_Row]:
    for kind, entry in entries(analysis):
        name = entry.name if kind == "abbreviation" else to_unicode(entry.name)
        yield {"name": name, "kind": kind, **_meaning(entry.definition)}


def _meaning(definition: Definition) -> _Row:
    return {
        "meaning": text_to_unicode(definition.text),
        "unit": definition.unit and text_to_unicode(definition.unit),
        "value": definition.value and text_to_unicode(definition.value),
        "normal_unit": definition.normal_unit,
        "dimension": definition.dimension,
        "origin": definition.origin,
        "score": definition.score,
        "sentence": definition.sentence,
        **_place(definition.location),
    }


def _place(location: Location, prefix: str = "") -> _Row:
    cells = location.file, location.line, location.page, location.sentence
    return {prefix + header: cell for header, cell in zip(_PLACE.split(), cells, strict=True)}


class _Layout(NamedTuple):
    part: Part
    rows: Callable[[Analysis], Iterator[_Row]]
    columns: str


_LAYOUTS: dict[Table, _Layout] = {
    "symbols": _Layout(
        "symbols", _symbols, f"symbol latex {_MEANING} rank mentions {_PLACE} sentence"
    ),
    "equations": _Layout("symbols", _equations, f"number defines symbols latex {_PLACE}"),
    "problems": _Layout(
        "problems",
        _problems,
        f"problem sentence solution cue score repeats {_PLACE} solution_file solution_line"
        " solution_page solution_sentence_number",
    ),
    "abbreviations": _Layout(
        "symbols", _abbreviations, f"name kind meaning origin score {_PLACE} sentence"
    ),
}
