"""Runs laid out as one tidy string, from which sentences are cut with their places."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from glossator.document import JAPANESE, Box, Location, Maths, Sentence, Span
from glossator.readers.runs import Run
from glossator.readers.sentences import CLOSED_DISPLAY, DISPLAY, INLINE

_WIDE = re.compile(f"[{JAPANESE}\u3001-\u303f\uff01-\uff60]")
_INVISIBLE = re.compile(f"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff{INLINE}-{CLOSED_DISPLAY}]")
_FULL_STOP = re.compile(r"(?<!\\right)(?<!\.)\.(?:[\s}]|\\[,;! ]|\\q?quad)*$")


class Layout:
    """`text` has single spaces, and one stand-in character for each piece of maths."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self._parts: list[str] = []
        self._starts: list[int] = []
        self._runs: list[Run] = []
        self._length = 0
        self._gap = ""
        for run in runs:
            if run.kind == "text":
                self._add_text(run)
            elif run.text.strip():
                self._add_maths(run)
        self.text = "".join(self._parts)

    def sentence(self, span: Span, number: int) -> Sentence | None:
        """The sentence over `span`, with its maths written out; None if it is blank."""
        text = ""
        maths: list[Maths] = []
        places: list[Location] = []
        for part, run in self._parts_in(span):
            if run.kind == "text":
                text += part if text else part.lstrip()
            else:
                marks = "$$" if run.kind == "display" else "$"
                text += " " if text and part[0] == " " else ""
                start, text = len(text), f"{text}{marks}{run.text}{marks}"
                place = replace(run.location, sentence=number)
                maths.append(Maths((start, len(text)), place, marks == "$$", run.number, run.exact))
            if part.strip():
                places.append(run.location)
        if not places:
            return None
        location = replace(places[0], sentence=number, box=_box_around(places))
        return Sentence(text.rstrip(), location, tuple(maths))

    def _parts_in(self, span: Span) -> Iterator[tuple[str, Run]]:
        start, end = span
        first = max(0, bisect_right(self._starts, start) - 1)
        for index in range(first, bisect_left(self._starts, end)):
            offset = self._starts[index]
            yield self._parts[index][max(0, start - offset) : end - offset], self._runs[index]

    def _add_text(self, run: Run) -> None:
        place = run.location
        for below, line in enumerate(_INVISIBLE.sub("", run.text).split("\n")):
            if below:
                self._gap = "\n"
            elif line[:1].isspace():
                self._gap = self._gap or " "
            if words := " ".join(line.split()):
                if below and place.line is not None:
                    run = Run(words, replace(place, line=place.line + below))
                self._append(words, run)
                self._gap = " " if line[-1].isspace() else ""

    def _add_maths(self, run: Run) -> None:
        run = run._replace(text=" ".join(_INVISIBLE.sub("", run.text).split()))
        if run.kind == "inline":
            self._append(INLINE, run)
            self._gap = ""
        else:
            self._gap = self._gap or " "
            self._append(CLOSED_DISPLAY if _FULL_STOP.search(run.text[-30:]) else DISPLAY, run)
            self._gap = " "

    def _append(self, part: str, run: Run) -> None:
        if self._parts and self._gap and not self._is_japanese_wrap(part):
            part = " " + part
        self._parts.append(part)
        self._starts.append(self._length)
        self._runs.append(run)
        self._length += len(part)

    def _is_japanese_wrap(self, part: str) -> bool:
        """Japanese has no spaces, so a line break beside it stands for nothing."""
        if self._runs[-1].kind == "display":
            return False
        return self._gap == "\n" and bool(_WIDE.search(self._parts[-1][-1] + part[0]))


def _box_around(places: list[Location]) -> Box | None:
    boxes = [place.box for place in places if place.box and place.page == places[0].page]
    if not boxes:
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
