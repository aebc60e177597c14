"""What a heading says about the text under it, in formats that do not mark it up."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from glossator.document import BlockKind
from glossator.readers.builder import Builder, Row, plain_text
from glossator.readers.markup import equations, styled, worded
from glossator.readers.runs import Run

_NUMBER = r"(?:[\dIVX]+[.\d]*\s*)?"
_LEFT_OUT = re.compile(
    rf"{_NUMBER}(?:(?:notes and )?references(?: and notes| cited)?|bibliography|works cited"
    r"|literature cited|(?:table of )?contents|参考文献|引用文献|文献|目次):?",
    re.IGNORECASE,
)
_ABSTRACT = re.compile(r"(?:abstract|概要|要旨|あらまし)[.:]?", re.IGNORECASE)


class Sections:
    """Passes blocks on to the builder, except the reference list and the table of contents."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._left_out = False
        self._in_abstract = False

    def heading(self, runs: Sequence[Run], level: int) -> None:
        if title := plain_text(runs):
            self._left_out = bool(_LEFT_OUT.fullmatch(title))
            self._in_abstract = bool(_ABSTRACT.fullmatch(title))
        if not self._left_out:
            self._builder.heading(runs, level)

    def paragraph(self, pieces: Sequence[styled.Piece], kind: BlockKind) -> None:
        """Styled text, which may be an equation and its number."""
        runs = equations.numbered_paragraph(pieces) or styled.to_runs(pieces)
        self.prose(runs, "item" if kind == "paragraph" and _is_entry(runs) else kind)

    def prose(self, runs: Sequence[Run], kind: BlockKind = "paragraph") -> None:
        # Text with maths is no reference or contents line: that section ended without a heading.
        if self._left_out and kind != "footnote" and not _has_maths(kind, runs):
            return
        kind = "abstract" if self._in_abstract and kind == "paragraph" else kind
        start = 0
        for at, run in enumerate(runs):
            if entries := worded.entries(run):
                self._builder.prose(runs[start:at], kind)
                start = at + 1
                for entry in entries:
                    self._builder.prose(entry, "item")
        self._builder.prose(runs[start:], kind)

    def table(
        self, rows: Iterable[Row], title: str = "", kind: Literal["table", "nomenclature"] = "table"
    ) -> None:
        self._builder.table(rows, title, kind)


def _is_entry(runs: Sequence[Run]) -> bool:
    """A line of a "where" list, such as `$d$ = diameter`."""
    start = "".join(run.text if run.kind == "text" else "$" for run in runs[:12])
    return bool(re.match(r"\s*\$(?:, ?\$)*\s*[:=–—]\s+[^\W\d]{3}", start))


def _has_maths(kind: BlockKind, runs: Sequence[Run]) -> bool:
    count = sum(run.kind != "text" for run in runs)
    return kind == "caption" or count > 2 or any(run.kind == "display" for run in runs)
