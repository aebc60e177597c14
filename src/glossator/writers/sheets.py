"""Rows as CSV or XLSX, in which a paper's text is never a formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from glossator.writers.safe import printable

Cell = str | int | float | None

# A Japanese Excel starts a formula at the full-width signs too.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"-+|[+-](?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_LONGEST_CELL = 32_767  # Excel's limit, in UTF-16 units.
_WIDEST_COLUMN = 60


class Sheet(NamedTuple):
    name: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def to_csv(sheet: Sheet) -> bytes:
    """With the byte-order mark, without which Excel does not take the file for UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in (sheet.headers, *sheet.rows))
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(sheets: Iterable[Sheet]) -> bytes:
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # The same rows, the same bytes.
        for sheet in sheets:
            _add_sheet(book, sheet)
    return data.getvalue()


def _csv_cell(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = _cell_text(cell)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def _cell_text(text: str) -> str:
    text = "\n".join(map(printable, text.split("\n")))
    units, room = text.encode("utf-16-le", "replace"), 2 * (_LONGEST_CELL - 2)
    return units[:room].decode("utf-16-le", "ignore") + "…" * (len(units) > room)


def _add_sheet(book: Any, sheet: Sheet) -> None:
    page = book.add_worksheet(sheet.name)
    heading = book.add_format({"bold": True, "bottom": 1, "num_format": "@"})
    # The format "@" keeps a cell text even after it is edited.
    words = book.add_format({"valign": "top", "text_wrap": True, "num_format": "@"})
    number = book.add_format({"valign": "top"})
    rows = (sheet.headers, *sheet.rows)
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            if isinstance(cell, str):
                # XlsxWriter takes a string from <r> to </r> for XML of its own.
                text = _cell_text(cell) + " " * cell.startswith("<r>")
                page.write_string(down, across, text, words if down else heading)
            elif cell is not None:
                page.write_number(down, across, cell, number)
    for across, column in enumerate(zip(*rows, strict=False)):
        page.set_column(across, across, max(map(_width, column)) + 3)
    page.freeze_panes(1, 1)
    page.autofilter(0, 0, len(sheet.rows), len(sheet.headers) - 1)
    page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _width(cell: Cell) -> int:
    text = str(cell or "")[:_WIDEST_COLUMN]
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return min(len(text) + wide, _WIDEST_COLUMN)
