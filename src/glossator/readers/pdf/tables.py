"""Tables: lines whose words keep to columns."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from glossator.readers.pdf.lines import cells_of
from glossator.readers.pdf.page import Line, Word
from glossator.readers.pdf.text import Text

Row = list[list[Line]]
"""Cells, each with the lines that it is wrapped over."""


def has_columns(line: Line) -> bool:
    """Whether it has a wide gap that is no stretched space of a justified line."""
    if len(cells_of(line)) < 2:
        return False
    gaps = sorted(b.x0 - a.x1 for a, b in pairwise(line.words) if b.spaced)
    justified = abs(line.slack) < 0.3 and line.indent < 2.5 and len(gaps) > 2
    return not (justified and gaps[-1] < 2.2 * gaps[len(gaps) // 2] and gaps[-1] < 2 * line.size)


def row_ends(lines: list[Line], start: int, limit: int, text: Text) -> Iterator[int]:
    """Where each row after `start` ends. Wrapped cells and group titles may come among them."""
    end = start + 1
    for at in range(start + 1, limit):
        line = lines[at]
        if not 0 < line.drop < text.pitch + 2.2 or at - end > 3:
            break
        if has_columns(line):
            yield (end := at + 1)
        elif _crosses_columns(line, lines[end - 1]):
            break
        elif at == end and text.is_tight(line) and _is_wrapped(line, lines[start], text):
            yield (end := at + 1)


def _crosses_columns(line: Line, row: Line) -> bool:
    cells = cells_of(row)
    if len(cells) < 2:
        return line.x0 < row.x0 - line.size and line.slack < 1
    return line.x0 < cells[0][-1].x1 and line.x1 > cells[1][0].x0 + 3 * line.size and line.slack < 4


def _is_wrapped(line: Line, first: Line, text: Text) -> bool:
    return line.x0 > first.x0 + 2 * line.size or line.size == first.size != text.size


def rows_of(lines: list[Line]) -> list[Row]:
    edges = _column_edges(lines)
    rows: list[Row] = []
    for line in lines:
        cells: list[list[Word]] = [[] for _ in range(len(edges) + 1)]
        for words in cells_of(line, 0.5):
            cells[bisect_right(edges, words[0].x0 + 1)] += words
        row = [[line.part(words)] if words else [] for words in cells]
        if rows and _continues_row(line, row, rows[-1]):
            for cell, more in zip(rows[-1], row, strict=True):
                cell += more
        else:
            rows.append(row)
    return rows


def _column_edges(lines: list[Line]) -> list[float]:
    """The gaps that nearly every row keeps. A heading over two columns does not close one."""
    rows = [cells for line in lines if len(cells := cells_of(line, 0.7)) > 1]
    steps = sorted(
        step for cells in rows for words in cells for step in ((words[0].x0, 1), (words[-1].x1, -1))
    )
    allowed = len(rows) // 6
    edges, depth, gap_start = [], 0, None
    for x, change in steps:
        depth += change
        if change < 0 and depth == allowed:
            gap_start = x
        elif change > 0 and depth == allowed + 1 and gap_start is not None:
            edges.append((gap_start + x) / 2 if allowed == 0 else gap_start)
    return edges


def _continues_row(line: Line, row: Row, above: Row) -> bool:
    filled = [cell[0].text for cell in row if cell]
    if (line.drop > 1.45 and row[0]) or len(filled) > sum(map(bool, above)):
        return False
    if not row[0]:
        starts_row = len(filled) > 1 and len(filled[0]) < 3
        return line.drop < 1 or not (starts_row or any(text[0].isdigit() for text in filled))
    return len(filled) < sum(map(bool, above)) and all(
        t[:2].islower() and len(t) > 3 for t in filled
    )
