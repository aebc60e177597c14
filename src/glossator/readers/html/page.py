"""The article in a web page, with its maths from MathML, MathJax, KaTeX or bare TeX."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from msgspec.structs import replace

from glossator.document import Location
from glossator.files import decode
from glossator.readers.builder import Builder
from glossator.readers.html import roles
from glossator.readers.markup import delimiters, mathml, products, tables, trees, walker
from glossator.readers.markup.displays import Displays
from glossator.readers.markup.styled import Piece, Style, Text
from glossator.readers.markup.trees import Element, text_of
from glossator.readers.markup.walker import Walker, names_nomenclature
from glossator.readers.runs import Run

_Maths = Callable[[Text], Iterator[Piece]]

_NUMBER_CLASS = re.compile(r"eqno|equation.{0,2}number|\blabel\b|ltx_tag_equation|^l$")
_SYMBOL_ROLES = ("italic", "maths", "rendered", "script")
_TYPED_ENTRY = re.compile(
    r"\s*(?:\\\(.{1,60}?\\\)|\$[^$]{1,60}\$|[^\W\d]{1,2})\s*(?:[:=–—-]|is\b)\s+[^\W\d]{2}"
)
_FORMULA_IMAGE = re.compile(r"\b(?:math|tex|latex|equation|formula|eqn)\b", re.IGNORECASE)


def read_into(builder: Builder, data: bytes, name: str) -> None:
    text = decode(data, name)
    root = trees.parse_html(text, name)
    reader = _Page(builder, name, walker.first_line(text))
    article = _article(root)
    products.mark_products(article)
    declared = root.xpath("string(//meta[@name='citation_title']/@content)")
    heading = reader.line_of(article.find(".//h1"))
    # The heading keeps the title's maths, but on some sites it is the journal's name.
    if heading[:10] == declared[:10] or not declared:
        declared = heading or text_of(root.find(".//title"))
    builder.title = " ".join(declared.split()) or None
    reader.read([article])


def read_fragment(builder: Builder, html: str, place: Location, maths: _Maths) -> None:
    """HTML inside another format, whose `maths` puts that format's formulas back into text."""
    reader = _Page(builder, place.file, place.line, maths)
    reader.read([trees.parse_html(f"<div>{html}</div>", place.file)])


def _article(root: Element) -> Element:
    """The innermost `article` or `main` that holds most of the page's paragraphs."""

    def size(element: Element) -> int:
        return sum(len(text_of(paragraph)) for paragraph in element.iter("p"))

    whole = size(root)
    return [root, *(part for part in root.iter("main", "article") if 2 * size(part) > whole)][-1]


class _Page(Walker):
    def __init__(
        self, builder: Builder, name: str, first_line: int | None, maths: _Maths | None = None
    ) -> None:
        super().__init__(builder, name, first_line)
        self._maths = maths or self._bare_tex
        self._displays = Displays()

    def role(self, element: Element) -> str:
        return roles.role(element)

    def prepare(self, pieces: list[Piece]) -> list[Piece]:
        prepared: list[Piece] = []
        for style, group in groupby(pieces, key=lambda piece: getattr(piece, "style", None)):
            same = list(group)
            text = "".join(piece.text for piece in same)
            if style and not style.code and re.search(r"[$\\\ue010]", text):
                prepared += self._maths(Text(text, same[0].location, style))
            else:
                prepared += same
        return prepared

    def _bare_tex(self, piece: Text) -> Iterator[Piece]:
        """TeX that MathJax or KaTeX would have set when the page was opened."""
        at, place = 0, piece.location
        for found in delimiters.find(piece.text):
            if found.kind != "unclosed":
                yield Text(piece.text[at : found.start], place, piece.style)
                line = place.line and place.line + piece.text.count("\n", at, found.start)
                if found.kind == "display":
                    yield from self._displays.runs(found.latex, replace(place, line=line))
                else:
                    yield Run(found.latex, replace(place, line=line), "inline")
                place = replace(place, line=line and line + found.latex.count("\n"))
                at = found.end
        yield Text(piece.text[at:], place, piece.style)

    def on_heading(self, element: Element, style: Style) -> None:
        if "ltx_runin" in roles.classes(element):  # "Theorem 1." opens a paragraph, not a section
            self.on_block(element, style)
        else:
            self.add_heading(element, int(str(element.tag)[1]))

    def on_line_break(self, element: Element, style: Style) -> None:
        """A break before a symbol parts the lines of a "where" list."""
        after, text = element.getnext(), (element.tail or "").strip()
        if _TYPED_ENTRY.match(text):
            self.end_block()
        elif after is not None and len(text) < 2:
            opens_entry = re.match(r"\s*(?:[:=–—-]|is\b)", after.tail or "") or not after.tail
            is_symbol = self.role(after) in (("sub",) if text else _SYMBOL_ROLES)
            if opens_entry and (is_symbol or (not text and "math" in roles.classes(after))):
                self.end_block()
        self.on_space(element, style)

    def on_script(self, element: Element, style: Style) -> None:
        """MathJax 2 keeps the source of a formula in a script beside what it drew."""
        kind, source = element.get("type", ""), element.text or ""
        if "mml" not in kind:
            self.add_maths(mathml.tidy_tex(source), element, "display" in kind)
        elif (math := trees.parse_html(f"<p>{source}", "MathML").find(".//math")) is not None:
            self.add_maths(mathml.latex(math), element, math.get("display") == "block")

    def on_rendered(self, element: Element, style: Style) -> None:
        """A drawn formula, of which only the MathML or TeX that is kept with it can be read."""
        after, parent = element.getnext(), element.getparent()
        if after is not None and self.role(after) == "script":
            return
        names = f"{element.get('class')} {'' if parent is None else parent.get('class')}"
        is_display = element.get("display") == "true" or "display" in names.lower().replace(
            "display-", ""
        )
        if (math := element.find(".//math")) is not None:
            self.add_maths(
                mathml.latex(math), element, is_display or math.get("display") == "block"
            )
        elif tex := element.xpath("string((.//@data-latex)[1])"):
            self.add_maths(tex, element, is_display)
        else:
            self.add(self.unread.stand_in(self.place(element)))

    def on_image(self, element: Element, style: Style) -> None:
        if not _FORMULA_IMAGE.search(element.get("class", "")):
            return
        alt = element.get("alt", "")
        if re.search(r"[\\_^=]|^\w$", alt) and not re.search(r"\.(?:gif|png|svg|tif)", alt):
            self.add_maths(mathml.tidy_tex(alt.strip("$")), element, is_display=False)
        else:
            self.add(self.unread.stand_in(self.place(element)))

    def on_equation(self, element: Element, style: Style) -> None:
        for row in element.xpath("tr | tbody/tr") or [element]:
            number = None
            for part in row.iter("td", "span", "div"):
                if _NUMBER_CLASS.search(part.get("class", "")):
                    number = text_of(part).strip().rstrip("¶#") or None
                    part.clear(keep_tail=True)
                    break
            pieces = self.collect(row)
            if row is not element and not any(isinstance(piece, Run) for piece in pieces):
                self.add(*pieces)  # words between the rows of a group
            else:
                self.add_equation(pieces, number, row)

    def on_table(self, element: Element, style: Style) -> None:
        # A table round headings or other tables lays out the page.
        if element.xpath(
            "boolean(.//h1 | .//h2 | .//h3 | .//table[not(contains(@class, 'ltx_'))])"
        ):
            self.on_block(element, style)
            return
        caption = element.find("caption")
        if caption is not None:
            self.visit(caption, style)
        elif (figure := next(element.iterancestors("figure"), None)) is not None:
            caption = figure.find("figcaption")
        self.add_table(element, self._rows(element), self.line_of(caption))

    def on_definitions(self, element: Element, style: Style) -> None:
        entries: list[tuple[list[Piece], list[Piece]]] = []
        for part in element.xpath("dt | dd | div/dt | div/dd"):
            if part.tag == "dt":
                for tag in part.iterfind("span[@class]"):  # LaTeXML's item tag is the term here
                    tag.set("class", tag.get("class", "").replace("ltx_tag_item", ""))
                entries.append((self.collect(part), []))
            elif entries:
                entries[-1][1].extend([*self.collect(part), Text(" ", self.place(part))])
            else:
                self.on_block(part, style)  # a list with no terms only indents
        self.add_definitions(entries, self._group(element))

    def _group(self, definitions: Element) -> str | None:
        """The heading of a list that the page marks as a nomenclature."""
        holders = [definitions, *definitions.iterancestors()][:3]
        marks = (holder.get(name, "") for holder in holders for name in ("class", "id", "role"))
        heading = definitions.xpath(
            "preceding-sibling::*[position() < 3][self::h2 or self::h3 or self::h4][1]"
        )
        group = self.line_of(heading[0]) if heading else ""
        return group if names_nomenclature(" ".join([*marks, group])) else None

    def _rows(self, table: Element) -> Iterator[list[tables.Cell]]:
        for row in table.xpath("tr | */tr"):
            yield [
                tables.Cell(
                    self.collect(cell), *map(tables.span, map(cell.get, ("colspan", "rowspan")))
                )
                for cell in row.iterchildren("td", "th")
            ]
