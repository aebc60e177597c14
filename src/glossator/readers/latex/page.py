"""Blocks in reading order. They wait here until every label has its number."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Literal

from msgspec import Struct

from glossator.document import BlockKind
from glossator.readers.builder import Builder, plain_text
from glossator.readers.runs import Run
from glossator.readers.sentences import continues_display

UNKNOWN_NUMBER = "1"


class Prose(Struct):
    runs: list[Run]
    kind: BlockKind
    level: int = 0


class Table(Struct):
    rows: list[list[list[Run]]]
    title: list[Run]
    kind: Literal["table", "nomenclature"] = "table"


class Page:
    """A reference is a text run whose `number` is the label that it points at."""

    def __init__(self) -> None:
        self.title: list[Run] = []
        self.labels: dict[str, str] = {}
        self.blocks: list[Prose | Table] = []
        self.in_preamble = False
        self._floating: list[Prose | Table] | None = None
        self._waiting: list[Prose | Table] = []
        self._due = 0
        """How many of the waiting blocks stand before the paragraph that is being read."""

    def add(self, block: Prose | Table) -> None:
        if self.in_preamble and block.kind not in ("abstract", "nomenclature"):
            return
        if self._floating is not None:
            self._floating.append(block)
            return
        last = self.blocks[-1] if self.blocks else None
        if (
            self._due
            and isinstance(last, Prose)
            and isinstance(block, Prose)
            and _goes_on(last, block)
        ):
            last.runs += [Run("\n", last.runs[-1].location), *block.runs]
        else:
            due = self._due if block.kind in ("paragraph", "item") else len(self._waiting)
            self.blocks += [*self._waiting[:due], block]
            del self._waiting[:due]
        self._due = len(self._waiting)

    def start_paragraph(self) -> None:
        """Note that the floats so far stand before the text that comes next."""
        if self._floating is None:
            self._due = len(self._waiting)

    @contextmanager
    def floating(self) -> Iterator[list[Prose | Table]]:
        """Gather the blocks of a float or footnote, to be placed after the sentence around it."""
        outer, blocks = self._floating, list[Prose | Table]()
        self._floating = blocks
        yield blocks
        self._floating = outer
        (self._waiting if outer is None else outer).extend(blocks)

    def write_to(self, builder: Builder) -> None:
        builder.title = builder.title or plain_text(self._resolved(self.title)) or None
        blocks = self.blocks + self._waiting
        levels = sorted(
            {one.level for one in blocks if isinstance(one, Prose) and one.kind == "heading"}
        )
        for block in blocks:
            if isinstance(block, Table):
                rows = ([self._resolved(cell) for cell in row] for row in block.rows)
                builder.table(rows, plain_text(self._resolved(block.title)), block.kind)
            elif block.kind == "heading":
                builder.heading(self._resolved(block.runs), levels.index(block.level) + 1)
            else:
                builder.prose(self._resolved(block.runs), block.kind)

    def _resolved(self, runs: list[Run]) -> list[Run]:
        return [
            Run(self.labels.get(run.number, UNKNOWN_NUMBER), run.location)
            if run.number and run.kind == "text"
            else run
            for run in runs
        ]


def _goes_on(last: Prose, block: Prose) -> bool:
    """Whether `block` is the rest of the sentence that `last` ends in."""
    if block.kind != "paragraph" or last.kind not in ("paragraph", "item"):
        return False
    first = next(run for run in block.runs if run.text.strip())
    end = next(run for run in reversed(last.runs) if run.text.strip())
    ended = end.kind == "text" and re.search(r"[.!?。．]\W*$", end.text[-9:])
    return first.kind == "display" or (continues_display(first.text) and not ended)


def merged(runs: Iterable[Run]) -> list[Run]:
    """Neighbouring pieces of text from one line, as one run."""
    result: list[Run] = []
    for place, group in groupby(runs, lambda run: run.kind == "text" and not run.number and run[1]):
        if place:
            result.append(Run("".join([run.text for run in group]), place))
        else:
            result += group
    return result
