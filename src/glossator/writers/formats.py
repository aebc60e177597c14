"""The formats that an Analysis is written in. Each writer is imported when it is needed."""

from enum import StrEnum
from typing import TYPE_CHECKING

from glossator.writers.safe import printable_json

if TYPE_CHECKING:
    from glossator.analysis import Analysis


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    xlsx = "xlsx"
    md = "md"
    latex = "latex"
    nomencl = "nomencl"
    html = "html"


SUFFIXES = {
    ".txt": Format.table,
    ".json": Format.json,
    ".csv": Format.csv,
    ".xlsx": Format.xlsx,
    ".md": Format.md,
    ".markdown": Format.md,
    ".tex": Format.latex,
    ".html": Format.html,
    ".htm": Format.html,
}


def render(analysis: "Analysis", form: Format, to_screen: bool = False) -> str | bytes:
    match form:
        case Format.table:
            from glossator.writers import terminal

            return terminal.render(analysis, to_screen)
        case Format.json:
            return printable_json(analysis.to_json()) + "\n"
        case Format.csv:
            from glossator.writers import sheets, tables

            return sheets.to_csv(tables.sheet(analysis, analysis.only or "symbols"))
        case Format.xlsx:
            from glossator.writers import sheets, tables

            return sheets.to_xlsx(tables.workbook(analysis))
        case Format.md:
            from glossator.writers import markdown

            return markdown.render(analysis)
        case Format.latex | Format.nomencl:
            from glossator.writers import latex

            return latex.tables(analysis) if form is Format.latex else latex.nomencl(analysis)
        case Format.html:
            from glossator.writers import page

            return page.render(analysis)
