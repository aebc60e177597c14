"""Publishers' XML: JATS, and Elsevier's own. They differ in the names of their elements."""

import re
from collections.abc import Iterator

from glossator.errors import InputError
from glossator.files import decode
from glossator.readers.builder import Builder
from glossator.readers.markup import mathml, products, tables, trees, walker
from glossator.readers.markup.styled import Piece, Style, Text
from glossator.readers.markup.trees import Element, text_of
from glossator.readers.markup.walker import Walker, names_nomenclature

_ARTICLES = ("article", "simple-article", "converted-article", "book-part", "chapter")
_PARTS = (
    "front/article-meta/abstract | book-part-meta/abstract | head/abstract | simple-head/abstract"
    " | front/glossary | front/def-list | front/notes[.//def-list]"
    " | body | back | floats-group | floats"
)
_TITLE = "(front/article-meta/title-group/article-title | book-part-meta/title-group/title"
_TITLE += " | head/title | simple-head/title | title)[1]"
_SECTIONS = ("sec", "section", "app", "glossary", "nomenclature", "notes", "boxed-text")
_TEX_WRAPPING = re.compile(r"\A\s*(?:\$\$?|\\[(\[])|(?:(?<!\\)\$\$?|\\[)\]])\s*\Z")


def read_into(builder: Builder, data: bytes, name: str) -> None:
    text = decode(data, name)
    root = trees.parse_xml(builder, text, name)
    articles = [article for article in root.iter(*_ARTICLES) if article.xpath(_PARTS)]
    if not articles:
        raise InputError(f"{name} is XML, but holds the text of no JATS or Elsevier article")
    if len(articles) > 1:
        builder.warn(f"{name} holds {len(articles)} articles; only the first is read")
    article = articles[0]
    if article.find("body") is None:
        builder.warn(f"{name} has no body: the publisher gave only the abstract")
    products.mark_products(article)
    for table in article.iter("table-wrap"):
        _drop_note_marks(table)
    reader = _Article(builder, name, walker.first_line(text))
    builder.title = reader.line_of(next(iter(article.xpath(_TITLE)), None)) or None
    # Elsevier puts figures and tables before the text.
    reader.read(sorted(article.xpath(_PARTS), key=lambda part: part.tag == "floats"))


class _Article(Walker):
    ROLES = walker.roles(
        italic="italic",
        upright="roman",
        bold="bold",
        sub="sub inf",
        sup="sup",
        code="monospace code ext-link uri inter-ref",
        space="break br hsp vsp",
        block="p para simple-para note-para disp-quote statement enunciation td th entry "
        + " ".join(_SECTIONS),
        item="list-item",
        abstract="abstract",
        caption="caption",
        footnote="fn footnote table-footnote legend",
        heading="title section-title",
        reference="xref cross-ref cross-refs",
        maths="math",
        tex="tex-math",
        formula="inline-formula",
        equation="disp-formula formula",
        table="table array tgroup",
        definitions="def-list",
        skip="label ref-list bibliography ack acknowledgment object-id alt-text long-desc graphic "
        "inline-graphic media preformat permissions attrib supplementary-material cross-out "
        "kwd-group sec-meta funding-group bio",
    )

    def role(self, element: Element) -> str:
        if element.tag == "table" and element.find("tgroup") is not None:
            return "block"
        if element.tag == "abstract" and re.search(
            "graphical|highlights|toc", element.get("class", "") + element.get("abstract-type", "")
        ):
            return "skip"
        if element.tag == "sup" and element.find("xref") is not None:
            return "inline"
        return super().role(element)

    def prepare(self, pieces: list[Piece]) -> list[Piece]:
        """Pretty-printers break the line between a letter's element and its subscript's."""
        kept: list[Piece] = []
        for piece in pieces:
            if isinstance(piece, Text) and piece.style.script:
                while kept and re.fullmatch(r"\n\s*", kept[-1].text):
                    kept.pop()
            kept.append(piece)
        return kept

    def on_heading(self, element: Element, style: Style) -> None:
        parent = element.getparent()
        if parent is not None and parent.tag in _SECTIONS:
            self.add_heading(element, len(list(element.iterancestors(*_SECTIONS))))
        elif parent is not None and parent.tag != "abstract":
            self.on_block(element, style)

    def on_reference(self, element: Element, style: Style) -> None:
        kind, target = element.get("ref-type"), element.get("refid", "")
        if kind == "bibr" or re.match(r"b(?:i?b)?r?\d", target, re.IGNORECASE):
            self.on_citation(element, style)
        elif kind not in ("fn", "table-fn", "aff") and not re.match(
            r"(?:tb?l?\d*)?fn\d|tf\d", target
        ):
            self.on_inline(element, Style(code=True))

    def on_tex(self, element: Element, style: Style) -> None:
        tex = text_of(element).split(r"\begin{document}")[-1].split(r"\end{document}")[0]
        self.add_maths(mathml.tidy_tex(_TEX_WRAPPING.sub("", tex)), element, is_display=False)

    def on_formula(self, element: Element, style: Style) -> None:
        pieces = self._formula(element)
        if any(piece.text.strip() for piece in pieces):
            self.add(*(piece for piece in pieces if piece.text.strip() or "\n" not in piece.text))
        else:
            self.add(self.unread.stand_in(self.place(element)))

    def on_equation(self, element: Element, style: Style) -> None:
        if element.find("formula") is not None:  # Elsevier's (1a) and (1b) inside (1)
            self.on_inline(element, style)
        else:
            number = text_of(element.find("label")).strip() or None
            self.add_equation(self._formula(element), number, element)

    def on_table(self, element: Element, style: Style) -> None:
        holder = next(element.iterancestors("table-wrap", "table"), element)
        title = self.line_of(holder.find("caption"))
        self.add_table(element, self._rows(element), title)

    def on_definitions(self, element: Element, style: Style) -> None:
        holders = [element, *element.iterancestors("def-list", *_SECTIONS)]
        is_declared = any(
            holder.tag in ("glossary", "nomenclature")
            or names_nomenclature(holder.get("list-content", "") + text_of(_title(holder)))
            for holder in holders[:3]
        )
        titles = (self.line_of(_title(holder)) for holder in holders)
        group = next(filter(None, titles), "") if is_declared else None
        self.add_definitions(list(self._entries(element)), group)
        for inner in element.iterfind("def-list"):
            self.on_definitions(inner, style)

    def _formula(self, element: Element) -> list[Piece]:
        """Of MathML and TeX side by side, the MathML is read: it needs no publisher's macros."""
        if element.find(".//math") is not None:
            for tex in element.iter("tex-math"):
                tex.text = None
        return self.collect(element)

    def _entries(self, definitions: Element) -> Iterator[tuple[list[Piece], list[Piece]]]:
        for term in definitions.xpath("def-item/term | def-term"):
            text = term.getnext()
            is_text = text is not None and text.tag in ("def", "def-description")
            yield self.collect(term), self.collect(text if is_text else None)

    def _rows(self, table: Element) -> Iterator[list[tables.Cell]]:
        columns = {spec.get("colname"): at for at, spec in enumerate(table.iterfind("colspec"))}
        for row in table.xpath("tr | row | */tr | */row"):
            yield [
                tables.Cell(
                    self.collect(cell),
                    tables.span(cell.get("colspan"), 1 + _columns_between(cell, columns)),
                    tables.span(cell.get("rowspan"), 1 + tables.span(cell.get("morerows"), 0)),
                )
                for cell in row
            ]


def _drop_note_marks(table: Element) -> None:
    """A raised letter that opens one of the table's notes is no part of a symbol in a cell."""
    marks = set()
    for mark in table.xpath("table-wrap-foot//sup | table-wrap-foot//fn/label"):
        before = mark.xpath("string(preceding-sibling::node()[1])").strip()
        if re.fullmatch("[a-h†‡§]", text := text_of(mark).strip()) and before[-1:] in ".;":
            marks.add(text)
    for raised in table.xpath(".//th//sup | .//td//sup") if marks else ():
        ends_word = re.match(r"\s*(?:$|[(\[,;])|\s+\w", raised.tail or "")
        if ends_word and marks.issuperset(re.split(r",\s*", text_of(raised).strip())):
            raised.clear(keep_tail=True)


def _title(element: Element) -> Element | None:
    return next(element.iterchildren("title", "section-title"), None)


def _columns_between(cell: Element, columns: dict[str | None, int]) -> int:
    first = columns.get(cell.get("namest", ""), 0)
    return columns.get(cell.get("nameend", ""), first) - first
