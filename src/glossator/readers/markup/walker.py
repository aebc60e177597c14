"""One walk over XML or HTML. A format says only which role each of its elements plays."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from glossator.document import BlockKind, Location
from glossator.readers.builder import Builder, plain_text
from glossator.readers.markup import displays, equations, mathml, styled, tables
from glossator.readers.markup.citations import CITATION
from glossator.readers.markup.sections import Sections
from glossator.readers.markup.styled import Piece, Style, Text
from glossator.readers.markup.trees import Element, end_line
from glossator.readers.markup.unread import UnreadFormulas
from glossator.readers.runs import Run

PLAIN = Style()
_STYLES: dict[str, Callable[[Style], Style]] = {
    "italic": lambda style: style._replace(italic=True),
    "upright": lambda style: style._replace(italic=False),
    "bold": lambda style: style._replace(bold=True),
    "sub": lambda style: style.with_script("_"),
    "sup": lambda style: style.with_script("^"),
    "code": lambda style: style._replace(code=True),
}
_BLOCKS: dict[str, BlockKind] = {"item": "item", "abstract": "abstract"}
_ASIDES: dict[str, BlockKind] = {"caption": "caption", "footnote": "footnote"}
_NOMENCLATURE = re.compile(
    r"nomenclature|glossary|notation|abbreviation|acronym|symbol|(?:sub|super)script|greek|記号",
    re.IGNORECASE,
)


def roles(**tags: str) -> dict[str, str]:
    """From each role's tags, parted by spaces, to each tag's role."""
    return {tag: role for role, names in tags.items() for tag in names.split()}


def names_nomenclature(text: str) -> bool:
    return bool(_NOMENCLATURE.search(text))


class Walker:
    """A role is a style, a kind of block, or the name of an `on_` method. Others are inline."""

    ROLES: ClassVar[dict[str, str]] = {}

    def __init__(self, builder: Builder, name: str, first_line: int | None) -> None:
        """`first_line` is None where lines would tell the reader nothing."""
        self.builder = builder
        self.sections = Sections(builder)
        self.unread = UnreadFormulas()
        self._name = name
        self._first_line = first_line
        self._pieces: list[Piece] = []
        self._kind: BlockKind = "paragraph"
        self._collecting = False
        self._notes: list[tuple[list[Piece], BlockKind]] = []

    def read(self, elements: Iterable[Element]) -> None:
        for element in elements:
            self.visit(element, PLAIN)
            self.end_block()
        self.unread.report(self.builder)

    def role(self, element: Element) -> str:
        return self.ROLES.get(str(element.tag), "inline")

    def prepare(self, pieces: list[Piece]) -> list[Piece]:
        """A format's last look at the pieces of one block or cell."""
        return pieces

    def visit(self, element: Element, style: Style) -> None:
        role = self.role(element)
        if role in _STYLES:
            self.on_inline(element, _STYLES[role](style))
        elif role in _BLOCKS:
            self.end_block()
            outer, self._kind = self._kind, _BLOCKS[role]
            self.on_block(element, style)
            self._kind = outer
        elif role in _ASIDES:
            self._notes.append((self.collect(element), _ASIDES[role]))
        elif role != "skip":
            getattr(self, f"on_{role}")(element, style)

    def on_inline(self, element: Element, style: Style) -> None:
        if element.text:
            self.add(Text(element.text, self.place(element), style))
        for child in element:
            self.visit(child, style)
            if child.tail:
                self.add(Text(child.tail, self._at(end_line(child)), style))

    def on_block(self, element: Element, style: Style) -> None:
        self.end_block()
        self.on_inline(element, style)
        self.end_block()

    def on_space(self, element: Element, style: Style) -> None:
        self.add(Text(" ", self.place(element)))

    def on_citation(self, element: Element, style: Style) -> None:
        self.add(Text(CITATION, self.place(element)))

    def on_maths(self, element: Element, style: Style) -> None:
        is_display = element.get("display") == "block" or element.get("mode") == "display"
        self.add_maths(mathml.latex(element), element, is_display)

    def add(self, *pieces: Piece) -> None:
        self._pieces += pieces

    def add_maths(self, latex: str, element: Element, is_display: bool) -> None:
        if is_display:
            self.add(*displays.numbered(latex, self.place(element), None))
        elif latex.strip():
            self.add(Run(latex, self.place(element), "inline"))

    def add_equation(self, pieces: Sequence[Piece], number: str | None, element: Element) -> None:
        content = [piece for piece in pieces if piece.text.strip(" \n\t,.")]
        if content and not self.unread.is_among(content):
            numbered = None if number else equations.numbered_paragraph(pieces)
            self.add(*(numbered or equations.display(pieces, number)))
        else:
            self.add(*(content or [self.unread.stand_in(self.place(element))]))

    def add_heading(self, element: Element, level: int) -> None:
        if self._collecting:
            self.on_block(element, PLAIN)
        else:
            self.end_block()
            self.sections.heading(styled.to_runs(self.collect(element)), level)

    def add_table(
        self, element: Element, rows: Iterable[Sequence[tables.Cell]], title: str
    ) -> None:
        if self._collecting:
            self.on_block(element, PLAIN)
        else:
            self.end_block()
            tables.add(self.sections, rows, title)

    def add_definitions(
        self, entries: Sequence[tuple[list[Piece], list[Piece]]], group: str | None
    ) -> None:
        """Terms and their texts. `group` is None unless the markup declares a nomenclature."""
        self.end_block()
        if group is not None and not self._collecting:
            rows = [[tables.cell_runs(cell) for cell in entry] for entry in entries]
            self.sections.table(rows, group, "nomenclature")
            return
        outer, self._kind = self._kind, "item"
        for term, text in entries:
            self.add(*tables.cell_runs(term))
            if term and not equations.plain(term).rstrip().endswith(":"):
                while self._pieces and not self._pieces[-1].text.strip():
                    self._pieces.pop()
                self.add(Text(":", term[-1].location))
            self.add(*(Text(" ", piece.location) for piece in text[:1]), *text)
            self.end_block()
        self._kind = outer

    def collect(self, element: Element | None) -> list[Piece]:
        """What is inside an element, as one line."""
        if element is None:
            return []
        outer = self._pieces, self._collecting
        self._pieces, self._collecting = [], True
        self.on_inline(element, PLAIN)
        pieces = self.prepare(self._pieces)
        self._pieces, self._collecting = outer
        return pieces

    def line_of(self, element: Element | None) -> str:
        """A copy of a title or caption. Its footnotes are read where it stands."""
        notes = len(self._notes)
        line = plain_text(styled.to_runs(self.collect(element)))
        del self._notes[notes:]
        return line

    def end_block(self) -> None:
        if self._collecting:
            self.add(*(Text(" ", last.location) for last in self._pieces[-1:]))
            return
        if any(piece.text.strip() for piece in self._pieces):
            self.sections.paragraph(self.prepare(self._pieces), self._kind)
        for pieces, kind in self._notes:
            self.sections.prose(styled.to_runs(pieces), kind)
        self._pieces, self._notes = [], []

    def place(self, element: Element) -> Location:
        return self._at(element.sourceline or 1)

    def _at(self, line: int) -> Location:
        return Location(self._name, self._first_line and self._first_line + line - 1)


def first_line(text: str) -> int | None:
    """Many publishers write a whole article on a few very long lines."""
    return 1 if len(text) < 2000 * (text.count("\n") + 1) else None
