"""Equation numbers as LaTeX prints them."""

import re
from collections import Counter
from string import ascii_lowercase

from glossator.readers.latex.stream import Stream
from glossator.readers.latex.tokens import Token, source_of
from glossator.readers.latex.typesetter import Typesetter
from glossator.readers.latex.vocabulary import each

_UNITS = ("chapter", "section", "subsection")
_PRINTED = re.compile(r"\\the([a-z]+) ?|\\(arabic|[aA]lph|[rR]oman) ?\{(\w+)\}|\\[A-Za-z@]+ ?|[{}]")
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class Counters:
    def __init__(self, typesetter: Typesetter) -> None:
        self._out = typesetter
        self._values: Counter[str] = Counter()
        self._formats: dict[str, str] = {}
        self._within: str | None = "chapter"
        self._has_chapters = self._in_appendix = False
        self._numbered = True
        self._parent: str | None = None
        typesetter.commands |= {
            **each("setcounter addtocounter", self._set),
            **each("stepcounter refstepcounter", self._step),
            **each("theequation= thesection= thechapter=", self._format),
            **each("numberwithin= counterwithin= counterwithout=", self._number_within),
            **each("frontmatter mainmatter backmatter", self._matter),
            "\\appendix": self._appendix,
        }
        typesetter.environments |= {
            "subequations": self._subequations,
            "appendices": self._appendices,
            "appendix": self._appendices,
        }

    def step_heading(self, unit: str) -> None:
        if unit in _UNITS and (self._numbered or unit != "chapter"):
            self._has_chapters |= unit == "chapter"
            self._values[unit] += 1
            for lower in _UNITS[_UNITS.index(unit) + 1 :]:
                self._values[lower] = 0
            if self._within in _UNITS[_UNITS.index(unit) :]:
                self._values["equation"] = 0

    def next_equation(self) -> str:
        if self._parent is not None:
            self._values["subequation"] += 1
            return self._parent + self._styled("alph", "subequation")
        self._values["equation"] += 1
        return self._printed("equation")

    def _printed(self, counter: str, depth: int = 0) -> str:
        def piece(match: re.Match[str]) -> str:
            if match[1] and depth < len(_UNITS):
                return self._printed(match[1], depth + 1)
            return self._styled(match[2], match[3]) if match[2] else ""

        form = self._formats.get(counter) or self._usual_format(counter)
        return _PRINTED.sub(piece, form).replace("--", "–").strip()

    def _usual_format(self, counter: str) -> str:
        top = "chapter" if self._has_chapters else "section"
        if counter == top:
            return f"\\{'Alph' if self._in_appendix else 'arabic'}{{{counter}}}"
        above = {"section": "chapter", "subsection": "section", "equation": self._within}
        parent = above.get(counter)
        if parent == "chapter" and not self._values["chapter"]:
            parent = None
        return (f"\\the{parent}." if parent else "") + f"\\arabic{{{counter}}}"

    def _styled(self, style: str, counter: str) -> str:
        value = self._values[counter]
        text = str(value)
        if style.lower() == "alph" and 0 < value <= len(ascii_lowercase):
            text = ascii_lowercase[value - 1]
        elif style.lower() == "roman" and 0 < value < 40:
            text = "x" * (value // 10) + _ROMAN[value % 10]
        return text.upper() if style[0].isupper() else text

    def _set(self, stream: Stream, token: Token) -> None:
        counter, value = stream.word(), stream.word()
        if re.fullmatch(r"-?[0-9]{1,6}", value):
            base = self._values[counter] if token.text == "\\addtocounter" else 0
            self._values[counter] = base + int(value)

    def _step(self, stream: Stream, token: Token) -> None:
        self._values[stream.word()] += 1

    def _format(self, stream: Stream, token: Token) -> None:
        self._formats[token.text.removeprefix("\\the").rstrip("=")] = stream.word()[:100]

    def _number_within(self, stream: Stream, token: Token) -> None:
        _, counter, unit = (source_of(stream.argument()) for _ in range(3))
        if counter == "equation":
            self._within = None if "without" in token.text else unit

    def _matter(self, stream: Stream, token: Token) -> None:
        self._numbered = token.text == "\\mainmatter"

    def _appendix(self, stream: Stream, token: Token) -> None:
        self._in_appendix = self._numbered = True
        top = "chapter" if self._has_chapters else "section"
        self._values[top] = 0
        self._formats.pop(top, None)

    def _appendices(self, stream: Stream, token: Token) -> None:
        self._appendix(stream, token)
        self._out.read_environment(stream, token)

    def _subequations(self, stream: Stream, token: Token) -> None:
        outer, number = self._parent, self.next_equation()
        self._parent, self._values["subequation"] = number, 0
        labels = Stream(token.body)
        for one in labels:
            if one.text == "\\label":
                self._out.page.labels[labels.word()] = number
        self._out.read(token.body)
        self._parent = outer
