"""A paper's lines, sorted into headings, captions, tables, equations and prose."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from glossator.readers.pdf import displays, headings, nomenclature, tables
from glossator.readers.pdf.columns import is_long
from glossator.readers.pdf.page import Line
from glossator.readers.pdf.text import Text

PartKind = Literal["heading", "caption", "table", "nomenclature", "display", "prose"]

BULLETS = "•◦▪■●○‣∙・"
ITEM = re.compile(
    rf"[{BULLETS}]|(?:[–∗*-]|\(?(?:\d\d?|[a-z]|[ivx]{{1,4}})\)|(?:\d\d?|[ivx]{{1,4}})\.) "
)
_CAPTION = re.compile(
    r"(?:第 ?\d+ ?[図表]"
    r"|(?:Fig(?:ure)?|FIG(?:URE)?|Scheme|Algorithm|Listing|Tab(?:le)?|TABLE|図|表)"
    r"\.? ?(?:[A-Z]\.?)?(?:\d+(?:[.-]\d+)?|[IVX]+\b))(?P<mark> ?[.:|：．–—]|$)?(?P<rest>.{0,3})"
)
_CONTENTS = re.compile(r"(?:\. ?){6,} ?[\divx]+$")
_AFTER_REFERENCES = re.compile(r"append|supplement|chapter|付 ?録|methods|[A-Z]\b", re.IGNORECASE)


class Part(Struct):
    kind: PartKind
    lines: list[Line]
    groups: nomenclature.Groups = []


def parts_of(lines: list[Line], text: Text) -> Iterator[Part]:
    lines = [line for line in lines if not (_is_contents(line) or _is_code(line, text))]
    at = 0
    while at < len(lines):
        part, end = _part_at(lines, at, text)
        if part:
            yield part
        at = end


def _is_contents(line: Line) -> bool:
    return bool(_CONTENTS.search(line.text[-40:]))


def _is_code(line: Line, text: Text) -> bool:
    """A line of a listing, in a paper that is not itself typewritten."""
    if not line.words[-1].font.typewriter or text.font.typewriter:
        return False
    return all(word.font.typewriter for word in line.words[1:])


def _part_at(lines: list[Line], at: int, text: Text) -> tuple[Part | None, int]:
    line = lines[at]
    if nomenclature.is_title(line):
        groups, end = nomenclature.read_groups(lines, at, text)
        if sum(len(entries) for _, entries in groups) > 1:
            return Part("nomenclature", [line], groups), end
    if len(line.text) < 30 and headings.REFERENCES.fullmatch(line.text) and not text.is_tight(line):
        return None, _references_end(lines, at, text)
    kind, end = _extent(lines, at, text)
    return Part(kind, lines[at:end]), end


def _extent(lines: list[Line], at: int, text: Text) -> tuple[PartKind, int]:
    line, end = lines[at], at + 1
    limit = min(len(lines), at + 300)
    if _is_caption(line, text):
        while end < limit and _continues_caption(lines[end], lines[end - 1], text):
            end += 1
        return "caption", end
    if _starts_display(lines, at, text):
        while end < limit and displays.continues_display(lines[end], text):
            end += 1
        return "display", end
    if headings.is_heading(line, text):
        while end < min(limit, at + 3) and headings.continues_heading(lines[end], line, text):
            end += 1
        return "heading", end
    if tables.has_columns(line) and not ITEM.match(line.text):
        end = _table_end(lines, at, limit, text)
        if sum(map(tables.has_columns, lines[at:end])) > 1:
            return "table", end
    return "prose", at + 1


def _ends_table(line: Line, text: Text) -> bool:
    return _is_caption(line, text) or (
        line.size > 1.05 * text.size and headings.is_heading(line, text)
    )


def _starts_display(lines: list[Line], at: int, text: Text) -> bool:
    if _follows_caption(lines, at) and tables.has_columns(lines[at]):
        return False
    return displays.starts_display(lines[at], text) or displays.leads_to_number(
        lines[at : at + 3], text
    )


def _follows_caption(lines: list[Line], at: int) -> bool:
    return any(map(is_table_caption, lines[max(0, at - 2) : at]))


def _table_end(lines: list[Line], at: int, limit: int, text: Text) -> int:
    captioned = _follows_caption(lines, at)
    end = at + 1
    for row_end in tables.row_ends(lines, at, limit, text):
        for line in lines[end:row_end]:
            if _ends_table(line, text) or (not captioned and displays.is_numbered(line, text)):
                return end
        end = row_end
    return end


def is_table_caption(line: Line) -> bool:
    return bool(_CAPTION.match(line.text) and re.match(r"T|[第\d ]*表", line.text))


def _is_caption(line: Line, text: Text) -> bool:
    """A sentence may start with "Figure 2" too, but in the body's type and with no mark."""
    match = _CAPTION.match(line.text)
    if not match:
        return False
    if line.words[0].font.bold or line.size < 0.95 * text.size:
        return not (text.is_tight(line) and match["rest"].islower())
    marked = match["mark"] is not None or match["rest"][1:2].isupper() or line.indent > 3
    return marked and not text.is_tight(line)


def _continues_caption(line: Line, above: Line, text: Text) -> bool:
    if abs(line.size - above.size) > 0.6 or not text.is_tight(line) or tables.has_columns(line):
        return False
    ended = above.text.endswith(".") and above.slack > 3 and len(above.text) > 14
    return not ended and not _is_caption(line, text)


def _references_end(lines: list[Line], start: int, text: Text) -> int:
    for at in range(start + 1, len(lines)):
        line = lines[at]
        if nomenclature.is_title(line) or _is_caption(line, text):
            return at
        if headings.is_heading(line, text) and not headings.REFERENCES.fullmatch(line.text):
            as_large = line.size >= 0.95 * lines[start].size and not is_long(line)
            if as_large or _AFTER_REFERENCES.match(line.text):
                return at
    return len(lines)
