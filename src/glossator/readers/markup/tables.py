"""Tables as rows of equal length, less the rows that only lay out an equation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from glossator.readers.markup import equations, styled
from glossator.readers.markup.sections import Sections
from glossator.readers.markup.styled import Piece
from glossator.readers.runs import Run

WIDEST = 200
"""Columns that spans may pad a row to."""


class Cell(NamedTuple):
    pieces: Sequence[Piece]
    columns: int = 1
    rows: int = 1


def span(written: str | None, default: int = 1) -> int:
    return int(written) if written and re.fullmatch("[0-9]{1,6}", written) else default


def add(sections: Sections, rows: Iterable[Sequence[Cell]], title: str = "") -> None:
    padded = list(_padded(rows))
    found = [(row, _equation(row, alone=not title)) for row in padded]
    for is_equation, group in groupby(found, key=lambda pair: bool(pair[1])):
        if is_equation:
            for _, runs in group:
                sections.prose(runs)
        else:
            sections.table([[cell_runs(cell) for cell in row] for row, _ in group], title)


def cell_runs(pieces: Sequence[Piece]) -> list[Run]:
    """Editors make a display of any maths that is alone in its cell."""
    return [
        run._replace(kind="inline") if run.kind == "display" and not run.number else run
        for run in styled.to_runs(pieces)
    ]


def _padded(rows: Iterable[Sequence[Cell]]) -> Iterator[list[Sequence[Piece]]]:
    covered_until: dict[int, int] = {}
    for index, row in enumerate(rows):
        cells: list[Sequence[Piece]] = []
        for cell in row:
            while covered_until.get(len(cells), 0) > index:
                cells.append(())
            first = len(cells)
            cells += [cell.pieces, *[()] * (min(cell.columns, WIDEST - first) - 1)]
            covered_until.update(
                dict.fromkeys(range(first, min(len(cells), WIDEST)), index + cell.rows)
            )
        while covered_until.get(len(cells), 0) > index:
            cells.append(())
        yield cells


def _equation(row: list[Sequence[Piece]], alone: bool) -> list[Run]:
    """With `alone`, a formula that has a row to itself needs no number."""
    cells = [cell for cell in row if any(piece.text.strip() for piece in cell)]
    for edge in (-1, 0) if len(cells) > 1 else ():
        number = re.fullmatch(rf"\s*(?=[(（]){equations.NUMBER}\s*", equations.plain(cells[edge]))
        others = [part for cell in (cells[:-1] if edge else cells[1:]) for part in _parted(cell)]
        formula = [piece for cell in others if equations.is_formula(cell) for piece in cell]
        if number and _states_a_relation(formula):
            words = [cell for cell in others if not equations.is_formula(cell)]
            said = [run for cell in words for run in styled.to_runs(cell)]
            return [*said, *equations.display(formula, number[1])]
    if len(cells) == 1 and alone and _states_a_relation(cells[0]):
        if numbered := equations.numbered_paragraph(cells[0]):
            return numbered
        if equations.is_formula(cells[0]) and any(isinstance(piece, Run) for piece in cells[0]):
            return equations.display(cells[0], None)
    return []


def _parted(cell: Sequence[Piece]) -> list[Sequence[Piece]]:
    """A formula, and the remark that may follow it in its cell."""
    if isinstance(cell[0], Run) and not equations.is_formula(cell):
        return [cell[:1], cell[1:]]
    return [cell]


def _states_a_relation(pieces: Sequence[Piece]) -> bool:
    relation = r"[=<>≈→⇌↔]|\\(?:[lg]eq?|approx|sim|equiv|to|propto|\w*arrows?|\w*harpoons)\b"
    return any(re.search(relation, piece.text) for piece in pieces)
