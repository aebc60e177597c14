"""Source text with its maths set aside, so that its `_`, `*` and `|` are not taken for markup."""

import re
from collections.abc import Iterator, Sequence

from glossator.document import Location, Span
from glossator.readers.builder import Builder
from glossator.readers.markup import delimiters
from glossator.readers.markup.displays import Displays
from glossator.readers.markup.styled import Piece, Style, Text
from glossator.readers.runs import Run

_PLAIN = Style()
_OPEN, _CLOSE = "\ue010", "\ue011"
STAND_IN = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
ENTRY = re.compile(
    rf"\s*(?:{_OPEN}\d+{_CLOSE}(?:[,、，] ?)?)+(?:\s*[:：…]|\s+[-–—=]\s+[^\W\d]|\t| {{2,}}\w)"
)
"""The start of a line such as `$T$: temperature`."""

_LABEL = re.compile(r"\s{0,9}\{#(eq:[^\s}]+)[^}\n]*\}", re.IGNORECASE)
_PRINTED_NUMBER = re.compile(r"[ \t]*[(（]([A-Z]?\.?\d[\d.-]*[a-z]?)[)）][ \t]*(?=\n|$)")
_DEFINES_MACROS = re.compile(r"\s*\\(?:(?:re)?newcommand|g?def|DeclareMathOperator)\b")
_QUOTED = re.compile(r"\n[ \t]*>")


class MaskedText:
    """`text` has a stand-in, on one line, for each piece of maths outside the spans of `code`."""

    def __init__(
        self, source: str, name: str, builder: Builder, code: Sequence[Span] | None = None
    ) -> None:
        self.displays = Displays()
        self._source = source.replace(_OPEN, " ").replace(_CLOSE, " ")
        self._name = name
        self._maths: list[tuple[list[Run], Location]] = []
        self._parts: list[str] = []
        self._lines = [1]
        self._line = 1
        at = 0
        for found in self._find(code):
            self._keep(self._source[at : found.start])
            if found.kind == "unclosed":
                builder.warn(delimiters.unclosed_message(found), Location(name, self._line))
                at = found.start
            else:
                if _DEFINES_MACROS.match(found.latex):
                    builder.warn(
                        "macros are not expanded in this format", Location(name, self._line)
                    )
                at = self._set_aside(found)
        self._keep(self._source[at:])
        self.text = "".join(self._parts)

    def place(self, index: int) -> Location:
        """Where a line of `text`, counted from 0, starts in the source."""
        return Location(self._name, self._lines[min(index, len(self._lines) - 1)])

    def pieces(self, text: str, place: Location, style: Style = _PLAIN) -> Iterator[Piece]:
        """Part of one line of `text`, with its maths put back."""
        for index, part in enumerate(STAND_IN.split(text)):
            if index % 2 and int(part) < len(self._maths):
                runs, place = self._maths[int(part)]
                yield from runs
            elif part:
                yield Text(part, place, style)

    def _find(self, code: Sequence[Span] | None) -> Iterator[delimiters.Found]:
        at = 0
        for start, end in [*(code or ()), (len(self._source), 0)]:
            for found in delimiters.find(self._source[at:start], backticks=code is not None):
                yield found._replace(start=found.start + at, end=found.end + at)
            at = end

    def _keep(self, text: str) -> None:
        self._parts.append(text)
        breaks = text.count("\n")
        self._lines += range(self._line + 1, self._line + breaks + 1)
        self._line += breaks

    def _set_aside(self, found: delimiters.Found) -> int:
        """Returns where the text goes on: after the equation's label or number, if it has one."""
        place, end, latex = Location(self._name, self._line), found.end, found.latex
        if len(_QUOTED.findall(latex)) == latex.count("\n"):
            latex = _QUOTED.sub("\n", latex)
        if _DEFINES_MACROS.match(latex):
            runs = []
        elif found.kind == "inline":
            runs = [Run(latex, place, "inline")]
        elif label := _LABEL.match(self._source, end):
            runs, end = self.displays.runs(latex, place, label[1].lower()), label.end()
        elif number := _PRINTED_NUMBER.match(self._source, end):
            runs, end = self.displays.runs(rf"{latex}\tag{{{number[1]}}}", place), number.end()
        else:
            runs = self.displays.runs(latex, place)
        self._line += self._source.count("\n", found.start, end)
        self._parts.append(f"{_OPEN}{len(self._maths)}{_CLOSE}")
        self._maths.append((runs, Location(self._name, self._line)))
        return end
