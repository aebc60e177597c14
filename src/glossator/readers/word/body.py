"""The paragraphs, tables, text boxes and notes of a Word document, in reading order."""

import re
from collections.abc import Iterator
from typing import cast

from glossator.document import BlockKind, Location
from glossator.readers.builder import Builder, plain_text
from glossator.readers.markup import equations, styled, tables
from glossator.readers.markup.sections import Sections
from glossator.readers.markup.styled import Piece, Text
from glossator.readers.markup.trees import Element, text_of
from glossator.readers.runs import Run
from glossator.readers.word.inline import Inline
from glossator.readers.word.package import Package, attribute, setting
from glossator.readers.word.styles import Styles

_REMEDY = "; convert them to Office Math in Word, or read the paper's PDF"
_CAPTION = re.compile(r"\s*(?:Table|Fig(?:ure|\.)|表|図)\s*[A-Z]?\d[\d.-]*(?:[.:：]|\s+[A-Z])")
_ENTRY = re.compile(r"\s*\S{0,8}\s*(?:\t|[:=–—] )")


def read_into(builder: Builder, data: bytes, name: str) -> None:
    package = Package(builder, data, name)
    body = package.main_part()
    reader = _Body(builder, package, Location(name))
    reader.add_all(body)
    reader.inline.unread.report(builder, _REMEDY)
    if builder.title is None:
        builder.title = text_of(package.part("docProps/core.xml").find("title")).strip() or None


class _Body:
    def __init__(self, builder: Builder, package: Package, place: Location) -> None:
        self._builder = builder
        self._sections = Sections(builder)
        self._styles = Styles(package.part("word/styles.xml"))
        self._place = place
        self.inline = Inline(self._styles, place)
        self._notes = {
            (f"{note.tag!s}Reference", attribute(note, "id")): note
            for part in ("footnotes", "endnotes")
            for note in package.part(f"word/{part}.xml")
        }
        self._unfinished: list[Piece] = []
        self._caption = ""

    def add_all(self, parent: Element) -> None:
        for child in parent:
            if child.tag == "p":
                self._paragraph(child)
            elif child.tag == "tbl":
                tables.add(self._sections, list(self._rows(child)), self._caption)
                self._caption = ""
            elif child.tag == "altChunk":
                self._builder.warn("a document embedded in this one is not read", self._place)
            elif not str(child.tag).endswith("Pr"):
                self.add_all(child)
            self._add_notes()

    def _paragraph(self, paragraph: Element) -> None:
        pieces, self._unfinished = [*self._unfinished, *self._pieces(paragraph)], []
        kind = self._styles.kind(paragraph)
        if paragraph.find("pPr/rPr/joinsNext") is not None:
            self._unfinished = pieces
        elif kind != "skip" and any(piece.text.strip() for piece in pieces):
            level = self._styles.heading_level(paragraph) or _typed_heading_level(pieces)
            self._add(pieces, "caption" if _CAPTION.match(equations.plain(pieces)) else kind, level)

    def _add(self, pieces: list[Piece], kind: str, level: int | None) -> None:
        self._caption = ""
        if kind == "title":
            self._builder.title = self._builder.title or plain_text(styled.to_runs(pieces))
        elif kind == "caption":
            runs = styled.to_runs(pieces)
            self._sections.prose(runs, "caption")
            if not re.match("Fig|図", text := plain_text(runs)):
                self._caption = text
        elif level and not any(isinstance(one, Run) and one.kind == "display" for one in pieces):
            self._sections.heading(styled.to_runs(pieces), level)
        else:
            for line in _lines(pieces):
                self._sections.paragraph(_alone_as_display(line), cast(BlockKind, kind))

    def _pieces(self, paragraph: Element) -> list[Piece]:
        pieces = list(self.inline.pieces(paragraph))
        has_picture = next(paragraph.iter("drawing", "pict"), None) is not None
        if has_picture and re.fullmatch(
            rf"\s*{equations.NUMBER}\s*", "".join(p.text for p in pieces)
        ):
            pieces.insert(0, self.inline.unread.stand_in(self._place))
        return pieces

    def _rows(self, table: Element) -> Iterator[list[tables.Cell]]:
        """A cell that continues a vertical merge is there already, and empty."""
        for row in table.xpath("tr | sdt/sdtContent/tr"):
            before = tables.span(setting(row, "trPr/gridBefore"), 0)
            cells = [
                tables.Cell(self._line(cell), tables.span(setting(cell, "tcPr/gridSpan")))
                for cell in row.xpath("tc | sdt/sdtContent/tc")
            ]
            texts = "".join(piece.text for cell in cells for piece in cell.pieces)
            if row.find(".//drawing") is not None and re.fullmatch(
                rf"\s*{equations.NUMBER}\s*", texts
            ):
                cells.insert(0, tables.Cell([self.inline.unread.stand_in(self._place)]))
            yield [tables.Cell([], before), *cells] if before else cells

    def _line(self, holder: Element) -> list[Piece]:
        """The paragraphs of a cell or note, end to end."""
        pieces: list[Piece] = []
        for child in holder:
            inner = self.inline.pieces(child) if child.tag == "p" else self._line(child)
            pieces += [*inner, Text(" ", self._place)] if child.tag == "p" else inner
        return pieces

    def _add_notes(self) -> None:
        passed, self.inline.notes = self.inline.notes, []
        for element in passed:
            if element.tag == "txbxContent":
                self.add_all(element)
            elif (
                note := self._notes.pop((str(element.tag), attribute(element, "id")), None)
            ) is not None:
                self._sections.prose(styled.to_runs(self._line(note)), "footnote")


def _typed_heading_level(pieces: list[Piece]) -> int | None:
    """Many authors make a heading by typing a short line in bold."""
    text = equations.plain(pieces).strip()
    is_bold = all(isinstance(one, Text) and one.style.bold for one in pieces if one.text.strip())
    if not is_bold or len(text) > 80 or text.endswith((".", "。")) or "=" in text:
        return None
    number = re.match(r"\d+((?:\.\d+)*)", text)
    return number[1].count(".") + 1 if number else 3


def _lines(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Manual line breaks part the entries of a "where" list."""
    lines: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.text == "\v":
            lines.append([])
        else:
            lines[-1].append(piece)
    joined = lines[0]
    for line in lines[1:]:
        if line and _ENTRY.match(equations.plain(line)):
            yield joined
            joined = []
        joined += [*(Text(" ", piece.location) for piece in line[:1]), *line]
    yield joined


def _alone_as_display(pieces: list[Piece]) -> list[Piece]:
    """A tab or a full stop beside an equation makes Word store it as inline."""
    has_relation = any(isinstance(piece, Run) and "=" in piece.text for piece in pieces)
    if has_relation and not equations.plain(pieces).strip(" \t\xa0.,;"):
        return list(equations.display(pieces, None))
    return pieces
