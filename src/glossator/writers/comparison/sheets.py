"""The comparison as flat tables."""

from glossator.comparison import Comparison, Quantity, Use
from glossator.errors import InputError
from glossator.notation import text_to_unicode, to_unicode
from glossator.writers.comparison.cells import by_paper, cell, has_grid
from glossator.writers.sheets import Cell, Sheet

_EXCEL_ROWS = 1_048_575
_GRID = "quantity dimension papers wordings clashing_symbols"
_QUOTES = (
    "row quantity dimension paper symbol latex clashes unit normal_unit wording origin"
    " file line page sentence_number sentence"
)


def workbook(comparison: Comparison) -> list[Sheet]:
    sheets = [grid(comparison)] if has_grid(comparison) else []
    sheets += [quotes(comparison), clashes(comparison)]
    if any(len(sheet.rows) > _EXCEL_ROWS for sheet in sheets):
        raise InputError("too many rows for a workbook: write CSV, or raise --min-papers")
    return sheets


def grid(comparison: Comparison) -> Sheet:
    """A row for each quantity and a column for each paper."""
    clashing = {clash.latex for clash in comparison.clashes}

    def row(quantity: Quantity) -> list[Cell]:
        uses = by_paper(quantity)
        wordings = dict.fromkeys(text_to_unicode(use.definition.text) for use in quantity.uses)
        flagged = dict.fromkeys(use.latex for use in quantity.uses if use.latex in clashing)
        return [
            text_to_unicode(quantity.name),
            quantity.dimension,
            len(uses),
            "; ".join(wordings),
            "; ".join(map(to_unicode, flagged)),
            *(cell(uses[paper]) if paper in uses else None for paper in comparison.papers),
        ]

    headers = [*_GRID.split(), *comparison.papers]
    return Sheet("Quantities", headers, list(map(row, comparison.quantities)))


def quotes(comparison: Comparison) -> Sheet:
    """A row for each use. Two quantities may have one name, so they are numbered."""
    clashing = {clash.latex for clash in comparison.clashes}
    rows: list[list[Cell]] = [
        [number, text_to_unicode(quantity.name), quantity.dimension, *_quote(use, clashing)]
        for number, quantity in enumerate(comparison.quantities, 1)
        for use in quantity.uses
    ]
    return Sheet("Quotes", _QUOTES.split(), rows)


def clashes(comparison: Comparison) -> Sheet:
    rows = [
        (to_unicode(clash.latex), clash.latex, text_to_unicode(one.name), one.dimension, paper)
        for clash in comparison.clashes
        for one in clash.meanings
        for paper in one.papers
    ]
    return Sheet("Clashes", ["symbol", "latex", "meaning", "dimension", "paper"], rows)


def _quote(use: Use, clashing: set[str]) -> list[Cell]:
    definition, place = use.definition, use.definition.location
    return [
        use.paper,
        to_unicode(use.latex),
        use.latex,
        "yes" if use.latex in clashing else "no",
        definition.unit and text_to_unicode(definition.unit),
        definition.normal_unit,
        text_to_unicode(definition.text),
        definition.origin,
        place.file,
        place.line,
        place.page,
        place.sentence,
        definition.sentence,
    ]
