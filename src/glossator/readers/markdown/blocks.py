"""The blocks of a Markdown file, in reading order."""

import re
from collections.abc import Iterator
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from glossator.document import BlockKind, Span
from glossator.files import decode
from glossator.readers.builder import Builder, plain_text
from glossator.readers.markdown import inline
from glossator.readers.markup import styled
from glossator.readers.markup.masked import STAND_IN, MaskedText
from glossator.readers.markup.sections import Sections
from glossator.readers.runs import Run

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w#])(.*?\n)(?:---|\.\.\.)[ \t]*(?=\n|$)", re.DOTALL)
_MATHS_FENCE = re.compile(r"\{?math\}?")
_CAPTION = re.compile(r"(?:Table)?: +|(?=\**(?:Table|表) ?[A-Z]?\d[\d.]*\**(?:[:.：]| [A-Z]))")
_TABULAR = re.compile(
    r"(?:\\begin\{table\}\s*)?\\begin\{tabular\}\{(?:[^{}]|\{[^{}]*\})*\}(.*)\\end\{tabular\}"
    r"\s*(?:\\end\{table\})?$",
    re.DOTALL,
)
_TABULAR_LAYOUT = re.compile(r"\\(?:hline|(?:top|mid|bottom)rule|cline\{[\d-]+\})")
_FOOTNOTE = re.compile(r"^( {0,3})\[\^[^\[\]\s]+\]:", re.MULTILINE)
_FOOTNOTE_MARK = "\ue012"
_RULE_UNDER_HEADER = re.compile(r"^([^|\n]*\|.*)\n([ |:]*-[-|: \t]*)$", re.MULTILINE)


def read_into(builder: Builder, data: bytes, name: str) -> None:
    parser = MarkdownIt("commonmark").enable("table")
    text = decode(data, name)
    front = _FRONT_MATTER.match(text)
    if front:
        text = _front_matter_as_markdown(front[1]) + text[front.end() :]
    text, code = _code_spans(parser, text)
    source = MaskedText(text, name, builder, code)
    text = _FOOTNOTE.sub(rf"\1{_FOOTNOTE_MARK}", source.text)
    text = _RULE_UNDER_HEADER.sub(_fit_rule, text)
    _Blocks(builder, source, parser).add_all(SyntaxTreeNode(parser.parse(text)))
    if front and (title := re.search(r"^title: *[\"']?(\w.*?)[\"']? *$", front[1], re.MULTILINE)):
        builder.title = title[1]


def _front_matter_as_markdown(fields: str) -> str:
    """As many lines as the front matter had, blank but for the abstract."""
    abstract = re.search(r"^abstract: *[|>]?[-+]?(.*(?:\n[ \t].*|\n(?=\n))*)", fields, re.MULTILINE)
    lines = [""] * (fields.count("\n") + 2)
    if abstract:
        first = fields.count("\n", 0, abstract.start()) + 1
        for index, line in enumerate(abstract[1].split("\n"), first):
            lines[index] = line.strip().strip('"')
    return "\n".join(lines)


def _code_spans(parser: MarkdownIt, text: str) -> tuple[str, list[Span]]:
    """The text with `$$` in place of the fences round maths, and the spans of fenced code."""
    tokens: list[Token] = []
    parser.block.parse(text, parser, {}, tokens)
    lines = text.split("\n")
    code: list[list[int]] = []
    for token in tokens:
        if token.map and token.type == "fence" and _MATHS_FENCE.fullmatch(token.info.strip()):
            for index in (token.map[0], token.map[1] - 1):
                lines[index] = re.sub(r"(?:```|~~~).*", "$$", lines[index])
        elif token.map and (token.type == "fence" or token.content.lstrip().startswith("<!--")):
            code.append(token.map)
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    return "\n".join(lines), [(starts[first], starts[last]) for first, last in code]


def _fit_rule(match: re.Match[str]) -> str:
    """A rule with more or fewer cells than the header is a table to every human reader."""
    if "|" not in match[2]:
        return match[0]
    cells = len(re.split(r"(?<!\\)\|", match[1].strip().removeprefix("|").removesuffix("|")))
    indent = re.sub(r"\S.*", "", match[2])
    return f"{match[1]}\n{indent}{'|---' * cells}|"


class _Blocks:
    def __init__(self, builder: Builder, source: MaskedText, parser: MarkdownIt) -> None:
        self._builder = builder
        self._sections = Sections(builder)
        self._source = source
        self._parser = parser

    def add_all(self, parent: SyntaxTreeNode, kind: BlockKind = "paragraph") -> None:
        captions = _captions(parent.children)
        used = set(captions.values())
        for index, node in enumerate(parent.children):
            if node.type == "table":
                self._table(node, parent.children[captions[index]] if index in captions else None)
            elif index not in used:
                self._add(node, kind)

    def _add(self, node: SyntaxTreeNode, kind: BlockKind) -> None:
        line = node.map[0] if node.map else 0
        if node.type == "heading":
            runs = self._runs(node.children[0].content, line)
            if node.tag == "h1" and line < 10 and self._builder.title is None:
                self._builder.title = plain_text(runs) or None
            self._sections.heading(runs, int(node.tag[1]))
        elif node.type == "paragraph" and (tabular := _TABULAR.match(node.children[0].content)):
            self._sections.table(self._tabular_rows(tabular[1], line))
        elif node.type == "paragraph":
            self._paragraph(node.children[0].content, node.children[0].to_tokens()[0], line, kind)
        elif node.type == "code_block" and STAND_IN.match(node.content.lstrip()):
            # Indented maths is an equation or a "where" list, not code.
            token = self._parser.parseInline(node.content.strip())[0]
            self._paragraph(node.content, token, line, kind)
        elif node.type == "html_block":
            self._html(node.content, line)
        else:
            self.add_all(node, "item" if node.type == "list_item" else kind)

    def _paragraph(self, text: str, token: Token, line: int, kind: BlockKind) -> None:
        if text.startswith(_FOOTNOTE_MARK):
            for note in text.split(_FOOTNOTE_MARK):
                self._sections.prose(self._runs(note, line), "footnote")
                line += note.count("\n")
            return
        groups: list[tuple[BlockKind, list[styled.Piece]]] = [(kind, [])]
        for is_entry, pieces in inline.lines(token.children or [], self._source, line):
            if is_entry:
                groups.append(("item", []))
            groups[-1][1].extend(pieces)
        for group_kind, pieces in groups:
            self._sections.prose(styled.to_runs(pieces), group_kind)
        for image in token.children or []:
            if image.type == "image" and " " in image.content:
                self._sections.prose(self._runs(image.content, line), "caption")

    def _table(self, node: SyntaxTreeNode, caption: SyntaxTreeNode | None) -> None:
        title = ""
        if caption and caption.map:
            text = _CAPTION.sub("", caption.children[0].content, count=1)
            title = plain_text(runs := self._runs(text, caption.map[0]))
            self._sections.prose(runs, "caption")
        self._sections.table(self._rows(node), title)

    def _rows(self, table: SyntaxTreeNode) -> Iterator[list[list[Run]]]:
        for row in (row for part in table.children for row in part.children):
            line = row.map[0] if row.map else 0
            yield [self._runs(cell.children[0].content, line) for cell in row.children]

    def _tabular_rows(self, body: str, line: int) -> Iterator[list[list[Run]]]:
        """Mathpix and Nougat write their tables in LaTeX."""
        for row in _TABULAR_LAYOUT.sub("", body).split("\\\\"):
            first = line + row.count("\n", 0, len(row) - len(row.lstrip()))
            yield [self._runs(cell.strip(), first) for cell in re.split(r"(?<!\\)&", row)]
            line += row.count("\n")

    def _html(self, html: str, line: int) -> None:
        if not re.search("<(?:table|math|dl|[uo]l|h[1-6]|script|style|svg|pre)\\b", html):
            self._sections.prose(self._runs(html, line))
            return
        from glossator.readers.html import read_fragment

        place = self._source.place(line)
        read_fragment(self._builder, html, place, lambda text: self._source.pieces(*text))

    def _runs(self, text: str, line: int) -> list[Run]:
        tokens = self._parser.parseInline(text)[0].children or []
        lines = inline.lines(tokens, self._source, line)
        return styled.to_runs(piece for _, pieces in lines for piece in pieces)


def _captions(nodes: list[SyntaxTreeNode]) -> dict[int, int]:
    """For each table that has one, the index of its caption: the paragraph above or below it."""
    captions: dict[int, int] = {}
    for index in (index for index, node in enumerate(nodes) if node.type == "table"):
        for near in (index - 1, index + 1):
            free = 0 <= near < len(nodes) and captions.get(index - 2) != near
            is_paragraph = free and nodes[near].type == "paragraph"
            if is_paragraph and _CAPTION.match(nodes[near].children[0].content):
                captions.setdefault(index, near)
    return captions
