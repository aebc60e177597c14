"""Italic, subscript and superscript text as runs, with its symbols as maths."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from typing import Literal, NamedTuple

from msgspec.structs import replace

from glossator.document import Location
from glossator.readers.markup import characters, typed_symbols
from glossator.readers.markup.citations import CITATION, tidy_citations
from glossator.readers.markup.typed_symbols import CODE, MATHS, SUB, SUP, Line
from glossator.readers.runs import Run


class Style(NamedTuple):
    italic: bool = False
    bold: bool = False
    script: Literal["", "_", "^"] = ""
    code: bool = False
    """Text that is kept as it is and holds no symbol."""
    inner_script: Literal["", "_", "^"] = ""
    """A script of a script, as the 2 in a subscript CO₂."""

    def with_script(self, script: Literal["_", "^"]) -> "Style":
        return self._replace(inner_script=script) if self.script else self._replace(script=script)


class Text(NamedTuple):
    text: str
    location: Location
    style: Style = Style()


Piece = Text | Run
"""Styled text, or maths that the markup gave as such."""


_SUBSCRIPTS = str.maketrans("0123456789+-−–=()xn", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₓₙ")
_SUPERSCRIPTS = str.maketrans("0123456789+-−–=()abcdn", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈⁿ")
_OPERATOR = re.compile(r" ?[=+−×·⋅/<>≤≥≈] ?|")
_ARGUMENT = rf"(?:[a-zTPα-ω][{SUB}]{{0,6}}|0)"
_ARGUMENTS = re.compile(rf"\({_ARGUMENT}(?:, ?{_ARGUMENT}){{0,3}}\)(?![{SUB}{SUP}\w])")
_EXPONENT = re.compile(r"(?:\{\})?([_^])(\d|\{[-+]?\d+\})")
_RUNS_INTO_MATHS = re.compile(r"(?:is|are|was|the|and|of|in|be|can|vs|[a-z]{5,})\b")
_INNER = re.compile("\0([_^])([^\0]*)\0")
_CITED = re.compile(r"(?:[a-z]{4}|[a-z)][.,;])$")


def to_runs(pieces: Iterable[Piece]) -> list[Run]:
    flat = _Flat(pieces)
    runs: list[Run] = []
    at = 0
    for start, end in _formulas(flat.line):
        runs += flat.runs(at, start)
        runs.append(Run(flat.latex(start, end), flat.location(start), "inline"))
        at = end
    runs += flat.runs(at, len(flat.line.text))
    return list(tidy_citations(runs))


def to_latex(pieces: Iterable[Piece]) -> str:
    """An equation that was typed, wholly or in part, as text."""
    flat = _Flat(pieces)
    return flat.latex(0, len(flat.line.text)).strip()


def _formulas(line: Line) -> list[tuple[int, int]]:
    """Symbols with only an operator between them are one formula."""
    spans: list[tuple[int, int]] = []
    for start, end in typed_symbols.find(line):
        if spans and _OPERATOR.fullmatch(line.shape, spans[-1][1], start):
            start = spans.pop()[0]
        spans.append((start, end))
    return _with_arguments(line.shape, spans)


def _with_arguments(shape: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """`c`(`x`, `t`) is one formula too."""
    joined: list[tuple[int, int]] = []
    starts = {start for start, _ in spans}
    for start, end in spans:
        if joined and start < joined[-1][1]:
            continue
        # An upright letter in brackets is a unit, as in t(s).
        if (arguments := _ARGUMENTS.match(shape, end)) and (
            end + 1 in starts or shape[end + 1] == "0"
        ):
            end = arguments.end()
        joined.append((start, end))
    return joined


class _Flat:
    """Pieces end to end, with one character for each piece of maths."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._pieces = _commas_on_baseline([part for piece in pieces for part in _parts(piece)])
        texts = [piece.text if isinstance(piece, Text) else MATHS for piece in self._pieces]
        self._starts = [0, *accumulate(map(len, texts))]
        fonts = (_font(piece) * len(text) for piece, text in zip(self._pieces, texts, strict=True))
        self.line = Line("".join(texts), "".join(map(_shape, self._pieces)), "".join(fonts))
        # Bold marks a vector only among letters that are not bold.
        self._bold_counts = any(
            isinstance(piece, Text) and not piece.style.bold and re.search("[a-z]{2}", piece.text)
            for piece in self._pieces
        )

    def location(self, at: int) -> Location:
        return self._pieces[bisect_right(self._starts, at) - 1].location

    def runs(self, start: int, end: int) -> Iterator[Run]:
        for at, piece in self._cut(start, end):
            if isinstance(piece, Run):
                yield piece
            elif piece.style.script:
                yield Run(self._script_as_text(piece, at), piece.location)
            else:
                # The gap round a formula hides a forgotten space from its author.
                follows_maths = at and (at == start or self.line.text[at - 1] == MATHS)
                space = " " if follows_maths and _RUNS_INTO_MATHS.match(piece.text) else ""
                yield Run(space + piece.text, piece.location)

    def latex(self, start: int, end: int) -> str:
        parts = [""]
        for piece in (piece for _, piece in self._cut(start, end)):
            if isinstance(piece, Run):
                parts.append(piece.text)
            elif script := piece.style.script:
                repeated = re.search(rf"\{script}(?:\{{.*\}}|\w)$", parts[-1][-40:])
                parts.append(f"{'{}' if repeated else ''}{_script_as_latex(script, piece.text)}")
            elif piece.style.bold and self._bold_counts and len(piece.text.strip()) == 1:
                command = r"\boldsymbol" if piece.style.italic else r"\mathbf"
                parts.append(f"{command}{{{characters.to_latex(piece.text)}}}")
            else:
                parts.append(typed_symbols.base_as_latex(piece.text))
        return characters.join(parts)

    def _cut(self, start: int, end: int) -> Iterator[tuple[int, Piece]]:
        """The pieces over a span. A script is one piece, whatever fonts it mixes."""
        parts: list[tuple[int, Piece]] = []
        index = bisect_right(self._starts, start) - 1
        while start < end and (at := self._starts[index]) < end:
            piece = self._pieces[index]
            if isinstance(piece, Text):
                piece = piece._replace(text=piece.text[max(0, start - at) : end - at])
            parts.append((max(at, start), piece))
            index += 1
        for _, group in groupby(parts, key=_kind_of_part):
            same = list(group)
            yield same[0][0], same[0][1]._replace(text="".join(_marked(one) for _, one in same))

    def _script_as_text(self, piece: Text, at: int) -> str:
        text, raised = _INNER.sub(r"\2", piece.text), piece.style.script == "^"
        if raised and re.fullmatch(r"[1-9][\d,– -]*", text):
            before = self.line.text[max(0, at - 7) : at]
            if _CITED.search(before) and not re.search("met(er|re)s?$|inch$|mole$", before):
                return CITATION
        if raised and text in ("o", "0", "∘") and self.line.text[at + 1 : at + 2] in ("C", "F"):
            return "°"
        if re.fullmatch(r"st|nd|rd|th|TM|[^\w+−–-]+", text):
            return text
        small = text.translate(_SUPERSCRIPTS if raised else _SUBSCRIPTS)
        return piece.style.script + text if re.search("[A-Za-z]", small) else small


def _marked(piece: Piece) -> str:
    inner = isinstance(piece, Text) and piece.style.inner_script
    return f"\0{inner}{piece.text}\0" if inner else piece.text


def _kind_of_part(part: tuple[int, Piece]) -> object:
    at, piece = part
    if isinstance(piece, Run):
        return at
    return piece.style.script or (piece.style, piece.location)


def _script_as_latex(script: str, text: str) -> str:
    outer, *inner = _INNER.split(text.strip())
    latex = characters.to_latex(outer, names=not re.fullmatch("[ijkl]{2,4}|[xyz]{2}", outer))
    for mark, small, after in zip(inner[::3], inner[1::3], inner[2::3], strict=True):
        latex += _script_as_latex(mark, small) + characters.to_latex(after, names=True)
    if script == "^" and not latex.strip("'"):
        return latex
    return f"{script}{{{latex}}}"


def _parts(piece: Piece) -> Iterator[Piece]:
    """Text a line at a time, and the white space at the edges of a script outside it."""
    if isinstance(piece, Run):
        # The exponent of m$^3$ belongs to the text before it.
        if exponent := piece.kind == "inline" and _EXPONENT.fullmatch(piece.text.strip()):
            style = Style(script="_" if exponent[1] == "_" else "^")
            yield Text(exponent[2].strip("{}"), piece.location, style)
        else:
            yield piece
    elif piece.style.script:
        for index, part in enumerate(piece.text.partition(piece.text.strip() or "\0")):
            if part:
                yield Text(part, piece.location, piece.style if index == 1 else Style())
    else:
        place = piece.location
        for below, line in enumerate(re.findall(r"[^\n]*\n|[^\n]+", piece.text)):
            moved = replace(place, line=place.line + below) if below and place.line else place
            yield Text(line, moved, piece.style)


def _commas_on_baseline(pieces: list[Piece]) -> list[Piece]:
    """Authors often leave a subscript only after the sentence's comma."""
    moved: list[Piece] = []
    for piece in pieces:
        last = moved[-1] if moved else None
        ends_script = isinstance(last, Text) and last.style.script and piece.text[:1].isspace()
        if last and ends_script and last.text.endswith((",", ".", ";")):
            moved[-1:] = [last._replace(text=last.text[:-1]), Text(last.text[-1], last.location)]
        moved.append(piece)
    return moved


def _shape(piece: Piece) -> str:
    if isinstance(piece, Run):
        return MATHS if piece.kind == "inline" else CODE
    if piece.style.code:
        return CODE * len(piece.text)
    if piece.style.script:
        return (SUB if piece.style.script == "_" else SUP) * len(piece.text)
    return re.sub(rf"[\s{SUB}{SUP}{MATHS}]", " ", piece.text)


def _font(piece: Piece) -> str:
    return "i" if isinstance(piece, Text) and piece.style.italic and not piece.style.script else " "
