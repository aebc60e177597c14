"""Tables as rows of cells."""

import re

from glossator.readers.latex.page import Prose, Table
from glossator.readers.latex.stream import Stream, key_values, split_at, visible
from glossator.readers.latex.tokens import Token, Tokens, commands
from glossator.readers.latex.typesetter import Typesetter
from glossator.readers.latex.vocabulary import SKIPPED, TABLES
from glossator.readers.runs import Run

MAX_COLUMNS = 100

_ROW_ENDS = commands("\\ tabularnewline cr")
_HEAD_ENDS = commands("endfirsthead endhead endfoot endlastfoot")
_RULES = commands("hline toprule midrule bottomrule cline cmidrule addlinespace rowcolor noalign")

Row = list[list[Run]]


class Tables:
    def __init__(self, typesetter: Typesetter) -> None:
        self._out = typesetter
        self._column_types: dict[str, str] = {}
        typesetter.environments |= dict.fromkeys(TABLES, self._table)
        typesetter.environments["tabbing"] = self._tabbing
        typesetter.commands["\\newcolumntype="] = self._new_column_type
        typesetter.commands["\\multicolumn"] = lambda stream, _: stream.skip("mm")

    def _table(self, stream: Stream, token: Token) -> None:
        if stream.take("to") or stream.take("spread"):  # tabu's width
            while stream.stack and not stream.at_group():
                stream.single()
        stream.skip(TABLES.get(token.text, "o"))
        options = stream.argument()
        columns = self._columns(key_values(options).get("colspec", options))
        title: list[Run] = []
        rows: list[Row] = []
        for tokens in _rows(stream):
            cells = split_at(tokens, "&")
            first = _after_rules(cells[0])
            if first.take("\\caption"):
                first.skip("so")
                title = title or self._out.line(first.argument())
            else:
                rows.append(self._row(cells, columns))
        self._add(rows, title, token)

    def _tabbing(self, stream: Stream, token: Token) -> None:
        lines: list[list[Token]] = [[]]
        for one in stream:
            if one.text == "\\kill":
                lines[-1] = []
            elif one.text == "\\\\":
                lines.append([])
                stream.skip("so")
            elif one.text not in ("\\+", "\\-", "\\<"):
                tab = one.text in ("\\>", "\\=", "\\'", "\\`")
                lines[-1].append(Token("&", "&", one.place) if tab else one)
        self._add([self._row(split_at(line, "&"), "") for line in lines], [], token)

    def _add(self, rows: list[Row], title: list[Run], token: Token) -> None:
        out = self._out
        if out.in_line:
            for cell in (cell for row in rows for cell in row):
                out.runs += [*cell, Run(" ", token.place)]
            return
        out.end_paragraph(token.place)
        if title:
            out.page.add(Prose(title, "caption"))
        out.page.add(Table(rows, title))

    def _row(self, cells: list[list[Token]], columns: str) -> Row:
        row: Row = []
        for tokens in cells:
            stream = _after_rules(tokens)
            width, kind = 1, columns[len(row) : len(row) + 1]
            if stream.take("\\multicolumn"):
                count = stream.word()
                width = int(count) if re.fullmatch("[0-9]{1,2}", count) else 1
                kind = self._columns(stream.argument())[:1]
            row.append(self._cell(stream.stack[::-1], kind))
            row += [[] for _ in range(width - 1)]
        return row

    def _cell(self, tokens: list[Token], kind: str) -> list[Run]:
        solid = visible(tokens)
        if solid and kind == "$" and not any(token.kind == "inline" for token in solid):
            tokens = [Token("inline", "$", solid[0].place, body=tokens)]
        elif solid and kind == "s" and solid[0].kind != "group":
            place = solid[0].place
            tokens = [Token("command", "\\si", place), Token("group", "", place, body=tokens)]
        return self._out.line(tokens)

    def _columns(self, specification: Tokens) -> str:
        """A letter for each column: `$` if its cells are maths, `s` if units, else `l`."""
        stream = Stream(specification)
        columns, maths = "", False
        while (token := stream.single()) and len(columns) < MAX_COLUMNS:
            if token.text == ">":
                maths |= any(one.kind == "inline" for one in stream.argument())
            elif token.text == "*":
                count = stream.word()
                times = int(count) if re.fullmatch("[0-9]{1,2}", count) else 1
                columns += self._columns(stream.argument()) * times
            elif token.kind == "[":
                stream.until("]")
            elif token.kind == "text" and token.text.isalpha():
                usual = "s" if token.text == "s" else "l"
                columns += "$" if maths else self._column_types.get(token.text, usual)
                maths = False
        return columns[:MAX_COLUMNS]

    def _new_column_type(self, stream: Stream, token: Token) -> None:
        name = stream.word()
        stream.argument()
        self._column_types[name] = self._columns(stream.argument())


def _after_rules(tokens: Tokens) -> Stream:
    stream = Stream(tokens)
    while (token := stream.peek()) and (token.text in _RULES or token.kind == "par"):
        stream.single()
        stream.skip(SKIPPED.get(token.text, ""))
    return stream


def _rows(stream: Stream) -> list[list[Token]]:
    """A long table's head is kept once, and what it repeats on every page is dropped."""
    head: list[list[Token]] | None = None
    rows: list[list[Token]] = [[]]
    for token in stream:
        if token.kind != "command":
            rows[-1].append(token)
        elif token.text in _ROW_ENDS:
            rows.append([])
            stream.skip_options()
        elif token.text in _HEAD_ENDS:
            head = rows if head is None and token.text.endswith("head") else head
            rows = [[]]
        else:
            rows[-1].append(token)
    return (head or []) + rows
