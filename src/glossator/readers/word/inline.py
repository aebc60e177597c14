"""The runs, fields and equations of Word paragraphs as styled pieces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from glossator.document import Location
from glossator.readers.markup import displays
from glossator.readers.markup.citations import CITATION
from glossator.readers.markup.styled import Piece, Text
from glossator.readers.markup.trees import Element, text_of
from glossator.readers.markup.unread import UnreadFormulas
from glossator.readers.runs import Run
from glossator.readers.word import omml, symbol_font
from glossator.readers.word.package import attribute, switch
from glossator.readers.word.styles import Styles

_CITES = re.compile(r"\s*(?:CITATION|ADDIN\s+(?:EN\.CITE|ZOTERO_ITEM|CSL_CITATION|RW\.CITE))")
_LISTS = re.compile(r"\s*(?:TOC|INDEX|BIBLIOGRAPHY|ADDIN\s.{0,30}(?:REFLIST|BIBL))", re.IGNORECASE)
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\v", "cr": "\v", "noBreakHyphen": "-"}
_EQUATION_EDITORS = re.compile("Equation|MathType", re.IGNORECASE)


@dataclass
class _Field:
    code: str = ""
    is_hidden: bool = False


class Inline:
    """Reads paragraphs in order, since a field can run over many of them."""

    def __init__(self, styles: Styles, place: Location) -> None:
        self.unread = UnreadFormulas()
        self.notes: list[Element] = []
        """The footnote references and text boxes that were passed."""
        self._styles = styles
        self._place = place
        self._fields: list[_Field] = []

    def pieces(self, parent: Element) -> Iterator[Piece]:
        for child in parent:
            if child.tag == "r":
                yield from self._run(child)
            elif child.tag == "oMath":
                yield from self._maths(child, is_display=parent.tag == "oMathPara")
            elif _is_citation(child):
                yield Text(CITATION, self._place)
            elif not str(child.tag).endswith("Pr"):
                yield from self.pieces(child)

    def _maths(self, math: Element, is_display: bool) -> list[Run]:
        latex = omml.latex(math)
        if is_display or r"\tag{" in latex:
            return displays.numbered(latex, self._place, None)
        return [Run(latex, self._place, "inline")] if latex else []

    def _run(self, run: Element) -> Iterator[Piece]:
        style = self._styles.of_run(run)
        for child in run:
            if child.tag == "fldChar":
                yield from self._field_mark(attribute(child, "fldCharType"))
            elif child.tag == "instrText" and self._fields:
                self._fields[-1].code += text_of(child)[:100]
            elif (self._fields and self._fields[-1].is_hidden) or switch(run, "rPr/vanish"):
                continue
            elif text := _characters(child, run):
                yield Text(text, self._place, style)
            elif child.tag in ("footnoteReference", "endnoteReference"):
                self.notes.append(child)
            elif child.tag != "rPr":
                yield from self._object(child)

    def _field_mark(self, mark: str | None) -> Iterator[Piece]:
        if mark == "begin":
            self._fields.append(_Field(is_hidden=bool(self._fields) and self._fields[-1].is_hidden))
        elif mark == "separate" and self._fields and not (field := self._fields[-1]).is_hidden:
            field.is_hidden = bool(_CITES.match(field.code) or _LISTS.match(field.code))
            if _CITES.match(field.code):
                yield Text(CITATION, self._place)
        elif mark == "end" and self._fields and self._fields.pop().code.lstrip().startswith("EQ "):
            yield self.unread.stand_in(self._place)

    def _object(self, element: Element) -> Iterator[Piece]:
        programs = (attribute(one, "ProgID") or "" for one in element.iter("OLEObject"))
        if any(map(_EQUATION_EDITORS.search, programs)):
            yield self.unread.stand_in(self._place)
        else:
            boxes = element.iter("txbxContent")
            own = next(element.iterancestors("txbxContent"), None)
            self.notes += (
                box for box in boxes if next(box.iterancestors("txbxContent"), None) is own
            )


def _is_citation(element: Element) -> bool:
    if element.tag == "fldSimple":
        return bool(_CITES.match(attribute(element, "instr") or ""))
    tag = attribute(element.find("sdtPr/tag")) or ""
    return element.find("sdtPr/citation") is not None or tag.startswith("MENDELEY_CITATION")


def _characters(element: Element, run: Element) -> str:
    if element.tag == "t":
        is_symbol = attribute(run.find("rPr/rFonts"), "ascii") == "Symbol"
        return symbol_font.translate(text_of(element)) if is_symbol else text_of(element)
    if element.tag == "sym" and attribute(element, "font") == "Symbol":
        code = attribute(element, "char") or ""
        is_code = re.fullmatch("(?:[Ff]0|00)?[0-9A-Fa-f]{2}", code)
        return symbol_font.translate(chr(int(code, 16))) if is_code else ""
    return _SIGNS.get(str(element.tag), "")
