"""The one way to make a Document, so that every format's sentences look alike."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from glossator.document import (
    Block,
    BlockKind,
    Document,
    Location,
    Maths,
    Notice,
    Sentence,
    Span,
    language_of,
)
from glossator.errors import InputError
from glossator.readers import sentences
from glossator.readers.layout import Layout
from glossator.readers.runs import Run
from glossator.readers.split_symbols import join_split_symbols

Cell = Sequence[Run]
Row = Sequence[Cell]

_CELL_GAP = " | "
_MAX_WARNINGS = 50


class Builder:
    """Takes blocks of runs in reading order.

    A paragraph is held back until the next one comes, since a sentence runs through its
    display equation and on into "where ..." whatever blank lines the author left. Captions and
    footnotes that come meanwhile are placed after it.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.title: str | None = None
        self._sentences: list[Sentence] = []
        self._blocks: list[Block] = []
        self._warnings: dict[Notice, None] = {}
        self._held: list[Run] = []
        self._held_kind: BlockKind = "paragraph"
        self._asides: list[tuple[BlockKind, list[Run]]] = []

    def warn(self, message: str, location: Location | None = None) -> None:
        self._warnings[Notice(message, location)] = None

    def heading(self, runs: Iterable[Run], level: int) -> None:
        self._release()
        start = len(self._sentences)
        if sentence := _whole(runs, start):
            self._sentences.append(sentence)
            self._blocks.append(Block("heading", start, start + 1, level))

    def prose(self, runs: Iterable[Run], kind: BlockKind = "paragraph") -> None:
        """Add a paragraph, abstract, list item, caption or footnote."""
        runs = list(runs)
        if not any(run.text.strip() for run in runs):
            return
        if kind in ("caption", "footnote"):
            self._asides.append((kind, runs))
        elif kind == "paragraph" and _runs_on(self._held, self._held_kind, runs):
            self._held += [Run("\n", self._held[-1].location), *runs]
        else:
            self._release()
            self._held, self._held_kind = runs, kind

    def table(
        self, rows: Iterable[Row], title: str = "", kind: Literal["table", "nomenclature"] = "table"
    ) -> None:
        """Add rows of cells. `title` is the caption, or a nomenclature's group."""
        self._release()
        start = len(self._sentences)
        for row in rows:
            if sentence := _row(row, len(self._sentences)):
                self._sentences.append(sentence)
        self._close(kind, start, title)

    def finish(self) -> Document:
        self._release()
        if not self._sentences:
            causes = "".join(f" ({warning})" for warning in list(self._warnings)[:1])
            raise InputError(f"{self.source} holds no text{causes}")
        language = language_of("\n".join(sentence.text for sentence in self._sentences))
        warnings = list(self._warnings)
        if (more := len(warnings) - _MAX_WARNINGS) > 1:
            warnings[_MAX_WARNINGS:] = [Notice(f"{more} more warnings are not shown")]
        found = tuple(self._sentences), tuple(self._blocks), tuple(warnings)
        return Document(self.source, self.title, language, *found)

    def _release(self) -> None:
        for kind, runs in [(self._held_kind, self._held), *self._asides]:
            start = len(self._sentences)
            layout = Layout(join_split_symbols(runs))
            for span in sentences.split(layout.text):
                if sentence := layout.sentence(span, len(self._sentences)):
                    self._sentences.append(sentence)
            self._close(kind, start)
        self._held, self._asides = [], []

    def _close(self, kind: BlockKind, start: int, title: str = "") -> None:
        if len(self._sentences) > start:
            self._blocks.append(Block(kind, start, len(self._sentences), title=title))


def plain_text(runs: Iterable[Run]) -> str:
    """Runs as one tidy line, for a title or a caption."""
    sentence = _whole(runs, 0)
    return sentence.text if sentence else ""


def _runs_on(held: list[Run], kind: BlockKind, runs: list[Run]) -> bool:
    last = next((run for run in reversed(held) if run.text.strip()), None)
    first = next(run for run in runs if run.text.strip())
    if last is None:
        return False
    if first.kind == "display":
        # The last entry of a "where" list does not lead into the next equation.
        return kind != "item" or next(run for run in held if run.text.strip()).kind != "inline"
    return last.kind == "display" and sentences.continues_display(first.text)


def _whole(runs: Iterable[Run], number: int) -> Sentence | None:
    layout = Layout(join_split_symbols(runs))
    return layout.sentence((0, len(layout.text)), number)


def _row(row: Row, number: int) -> Sentence | None:
    cells = [_whole(cell, number) for cell in row]
    first = next(filter(None, cells), None)
    if first is None:
        return None
    texts = [cell.text if cell else "" for cell in cells]
    spans: list[Span] = []
    maths: list[Maths] = []
    for cell, text in zip(cells, texts, strict=True):
        at = spans[-1][1] + len(_CELL_GAP) if spans else 0
        spans.append((at, at + len(text)))
        for one in cell.maths if cell else ():
            maths.append(replace(one, span=(one.span[0] + at, one.span[1] + at)))
    return Sentence(_CELL_GAP.join(texts), first.location, tuple(maths), tuple(spans))
