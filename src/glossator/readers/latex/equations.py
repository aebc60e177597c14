"""Display maths: one run for each equation, with its number."""

import re

from msgspec import Struct

from glossator.document import Location
from glossator.readers.latex.counters import Counters
from glossator.readers.latex.maths import MathsWriter
from glossator.readers.latex.stream import Stream, visible
from glossator.readers.latex.tokens import Token, Tokens, commands, source_of
from glossator.readers.latex.typesetter import Typesetter
from glossator.readers.latex.vocabulary import EQUATIONS, TABLES
from glossator.readers.runs import Run

_ARGUMENTS = {
    "alignat": "m",
    "xalignat": "m",
    "IEEEeqnarray": "om",
    "empheq": "om",
    "dmath": "o",
    "DispWithArrows": "o",
}
_INNER = ("split", "aligned", "gathered", "alignedat", "multlined")
_ONE_NUMBER = ("equation", "multline", "dmath")
_UNNUMBERED = commands("nonumber notag IEEEnonumber")
_INTERTEXT = commands("intertext shortintertext")

_RELATION = r"[=<>]|:=|\\(?:approx|equiv|sim|simeq|cong|propto|leq?|geq?|neq?|ll|gg)(?![A-Za-z])"
_OPERATOR = r"[-+*/]|\\(?:times|cdot|pm|mp)(?![A-Za-z])"
_FILLER = r"(?:[\s{}~]|\\[,;:! ]|\\q?quad|\\(?:left|right|[bB]igg?[lr]?)\.)*"
_STARTS_WITH_RELATION = re.compile(f"{_FILLER}(?:{_RELATION})")
_STARTS_WITH_OPERATOR = re.compile(f"{_FILLER}(?:{_OPERATOR})")
_ENDS_OPEN = re.compile(f"(?<![_^])(?<![_^]\\{{)(?:{_RELATION}|{_OPERATOR}){_FILLER}$")
_SCRIPT = re.compile(r"[_^]\{[^{}]*\}")


class _Row(Struct):
    tokens: list[Token]
    labels: list[str]
    tag: str | None = None
    numbered: bool = True
    text_before: Tokens = ()


class Equations:
    def __init__(self, typesetter: Typesetter, maths: MathsWriter, counters: Counters) -> None:
        self._out, self._maths, self._counters = typesetter, maths, counters
        typesetter.environments |= dict.fromkeys(EQUATIONS, self._environment)

    def display(self, token: Token) -> None:
        self._environment(Stream(token.body), Token("environment", "displaymath", token.place))

    def _environment(self, stream: Stream, token: Token) -> None:
        name = token.text.rstrip("*")
        stream.skip(_ARGUMENTS.get(name, ""))
        numbered = name == token.text and name != "displaymath"
        rows = self._rows(stream, whole=name in _ONE_NUMBER)
        written: list[Run] = []
        for row in rows:
            number = row.tag or (
                self._counters.next_equation() if numbered and row.numbered else None
            )
            self._out.page.labels |= dict.fromkeys(row.labels, number) if number else {}
            if row.text_before:
                self._out.runs += written
                written = []
                self._out.read(row.text_before)
            if any(one.text in TABLES for one in visible(row.tokens)[:1] if one.body):
                self._out.read(row.tokens)
                continue
            for latex, place in self._lines(row.tokens, name):
                _append(written, Run(latex, place, "display", number), name == "multline")
        self._out.runs += written

    def _rows(self, stream: Stream, whole: bool) -> list[_Row]:
        """The parts that can each have a number, less the commands that decide about it."""
        rows = [_Row([], [])]
        for token in stream:
            row, name = rows[-1], token.text
            if name == "\\\\" and not whole:
                rows.append(_Row([], []))
                stream.skip_options()
            elif name in _INTERTEXT:
                rows += [_Row([], [])] if visible(row.tokens) else []
                rows[-1].text_before = stream.argument()
            elif token.kind == "environment" and name in _INNER:
                body = self._without_numbering(Stream(token.body), row)
                row.tokens.append(Token("environment", name, token.place, body=body))
            elif not self._note_numbering(stream, token, row):
                row.tokens.append(token)
        return rows

    def _without_numbering(self, stream: Stream, row: _Row) -> list[Token]:
        return [token for token in stream if not self._note_numbering(stream, token, row)]

    def _note_numbering(self, stream: Stream, token: Token, row: _Row) -> bool:
        if token.text in ("\\label", "\\labeq"):
            row.labels.append(stream.word())
        elif token.text == "\\tag":
            stream.take("*")
            row.tag = self._out.plain(stream.argument())
        elif token.text == "\\eqno":
            row.tag = self._out.plain(list(stream)).strip("()")
        elif token.text in _UNNUMBERED:
            row.numbered = False
        else:
            return False
        return True

    def _lines(self, tokens: Tokens, name: str) -> list[tuple[str, Location]]:
        """The printed lines of a row, without alignment marks."""
        lines: list[list[Token]] = [[]]
        stream = Stream(_unwrapped(tokens))
        marks = 0
        for token in stream:
            if token.text == "\\\\":
                lines.append([])
                marks = 0
                stream.skip_options()
            elif token.kind == "&":
                marks += 1
                apart = marks % 2 == 0 and name not in ("eqnarray", "IEEEeqnarray")
                lines[-1].append(Token("text", " \\quad " if apart else " ", token.place))
            else:
                lines[-1].append(token)
        found = [(self._maths.latex(line), line) for line in lines]
        return [(_trimmed(latex), _first_place(line)) for latex, line in found if _trimmed(latex)]


def _unwrapped(tokens: Tokens) -> list[Token]:
    """`split` and its kin give up their rows, unless a brace or the like embraces them."""
    if any(token.text in ("\\left", "\\right") for token in tokens):
        return list(tokens)
    result: list[Token] = []
    for token in tokens:
        if token.kind == "environment" and token.text in _INNER:
            stream = Stream(token.body)
            stream.skip("o" if source_of(token.body[:3]) in ("[t]", "[b]", "[c]") else "")
            stream.skip("m" if token.text == "alignedat" else "")
            result += _unwrapped(list(stream))
        else:
            result.append(token)
    return result


def _trimmed(latex: str) -> str:
    latex = re.sub(r"^(?:\s|\\q?quad\b|\{\})+", "", latex)
    while latex.endswith("\\quad"):
        latex = latex.removesuffix("\\quad").rstrip()
    return latex


def _first_place(line: list[Token]) -> Location:
    return next((token for token in line if token.body or token.text.strip()), line[0]).place


def _append(runs: list[Run], run: Run, always_join: bool) -> None:
    if runs and (always_join or _continues(runs[-1].text, run.text)):
        last = runs[-1]
        runs[-1] = last._replace(text=f"{last.text} {run.text}", number=last.number or run.number)
    else:
        runs.append(run)


def _continues(before: str, line: str) -> bool:
    if _STARTS_WITH_RELATION.match(line) or _ENDS_OPEN.search(before[-40:]):
        return True
    if not _STARTS_WITH_OPERATOR.match(line):
        return False
    # `-k T' = q` is an equation of its own, unless the line before still lacks its relation.
    return not all(re.search(_RELATION, _SCRIPT.sub("", one)) for one in (line, before[:2000]))
