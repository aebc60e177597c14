"""Parts into the builder, with each paragraph joined over columns, pages and floats."""

import re
from collections import Counter, defaultdict

from glossator.document import BlockKind
from glossator.readers.builder import Builder, plain_text
from glossator.readers.pdf import displays, headings, nomenclature, tables
from glossator.readers.pdf.atoms import Kind
from glossator.readers.pdf.columns import is_long
from glossator.readers.pdf.footnotes import MARKS, Footnote
from glossator.readers.pdf.lines import cells_of
from glossator.readers.pdf.page import Line
from glossator.readers.pdf.parts import BULLETS, ITEM, Part, is_table_caption
from glossator.readers.pdf.text import Text
from glossator.readers.runs import Run
from glossator.readers.sentences import continues_display

_DEFINITION = re.compile(r"[^ =]{1,12}(?: [^ =]{1,6})? ?= ?(?:[a-z]{3}|[\u3040-\u9fff])")
_STOP = re.compile(r"[.!?:。．！？：][\"”’)）」]?$")


class Writer:
    """Holds a paragraph open, and what interrupts it waits until the paragraph has ended."""

    def __init__(self, builder: Builder, text: Text, footnotes: list[Footnote]) -> None:
        self._builder, self._text = builder, text
        self._footnotes: dict[int, list[Footnote]] = defaultdict(list)
        for note in footnotes:
            self._footnotes[note[0].page.number].append(note)
        self._runs: list[Run] = []
        self._lines: list[Line] = []
        self._kind: BlockKind = "paragraph"
        self._floats: list[Part] = []
        self._interrupted = False
        self._in_abstract = False
        self._page = 0

    def add(self, part: Part) -> None:
        first = part.lines[0]
        if part.kind == "prose":
            self._add_line(first)
        elif part.kind == "display":
            if self._interrupted and self._lines and _STOP.search(self._lines[-1].text):
                self._close()
            self._runs += self._text.runs(self._lines) + displays.display_runs(
                part.lines, self._text
            )
            self._lines, self._interrupted = [], False
        elif part.kind == "heading":
            self._close()
            lines = [headings.without_number(first), *part.lines[1:]]
            self._builder.heading(self._text.runs(lines), headings.level_of(first, self._text))
            self._in_abstract = bool(headings.ABSTRACT.fullmatch(first.text))
        else:
            self._floats.append(part)
            self._interrupted = True
        self._page = first.page.number

    def finish(self) -> None:
        self._page = max(self._footnotes, default=0) + 1
        self._close()

    def _add_line(self, line: Line) -> None:
        if self._continues(line):
            self._lines.append(line)
        elif self._is_label(line):
            self._interrupted = True
            return
        elif self._is_small_print(line):
            if not (
                self._floats and self._floats[-1].kind == "prose" and self._text.is_tight(line)
            ):
                self._floats.append(Part("prose", []))
            self._floats[-1].lines.append(line)
            self._interrupted = True
            return
        else:
            self._close()
            self._open(line)
        self._interrupted = False

    def _open(self, line: Line) -> None:
        start = headings.ABSTRACT.match(line.text)
        self._in_abstract &= not re.match(r"key ?words", line.text, re.IGNORECASE)
        self._kind = "abstract" if start or self._in_abstract else "paragraph"
        if not start and (start := ITEM.match(line.text)):
            self._kind = "item"
        self._lines = [headings.without_start(line, start.end()) if start else line]

    def _is_label(self, line: Line) -> bool:
        """A few words that are no sentence and stand apart, as in a figure."""
        if ITEM.match(line.text) or line.text[0] in MARKS or _STOP.search(line.text[-3:]):
            return False
        if line.bold and not self._text.font.bold:
            return abs(line.slack) > 1
        if is_long(line):
            return False
        usual = abs(line.size / self._text.size - 1) < 0.11
        return not (
            usual and line.indent < 3 and any(map(str.isalpha, line.text)) and len(line.text) > 3
        )

    def _is_small_print(self, line: Line) -> bool:
        """A note that comes in the middle of one of the body's sentences."""
        if not self._lines or _STOP.search(self._lines[-1].text[-3:]):
            return False
        last = self._lines[-1]
        return last.size == self._text.size and last.slack < 2 and line.size < 0.92 * last.size

    def _starts_item(self, line: Line, last: Line) -> bool:
        """A line of prose may happen to start with "(3)" or a dash."""
        if not ITEM.match(line.text):
            return False
        outdented = self._kind == "item" and line.x0 < last.x0 - 2
        ended = _STOP.search(last.text[-3:]) or last.slack > 2
        return bool(outdented or ended or line.text[0] in BULLETS)

    def _starts_definition(self, line: Line, last: Line) -> bool:
        """A list of symbols under an equation has a line for each, and often no punctuation."""
        if not line.drop or self._text.atoms(line)[0].kind is not Kind.SYMBOL:
            return False
        return last.slack > 5 or bool(_DEFINITION.match(line.text) and _DEFINITION.match(last.text))

    def _resumes(self, line: Line, last: Line) -> bool:
        """Whether an unfinished sentence goes on after a float or in another column."""
        if line.bold != last.bold:
            return False
        if line.text[0].islower():
            return is_long(line) or abs(line.indent) < 0.3 or not self._is_label(line)
        return last.slack < 4 and not self._is_label(line)

    def _continues(self, line: Line) -> bool:
        if not self._lines:
            return bool(self._runs) and continues_display(line.text) and not self._is_label(line)
        last = self._lines[-1]
        if abs(line.size - last.size) > 0.09 * last.size:
            return False
        stopped = _STOP.search(last.text[-3:]) is not None
        if self._starts_item(line, last) or self._starts_definition(line, last):
            return False
        if not line.drop or self._interrupted:
            return not stopped and self._resumes(line, last)
        if not self._text.is_tight(line):
            return (
                not stopped
                and line.drop < self._text.pitch + 1
                and (last.slack < 2 or line.text[0].islower())
            )
        if stopped:
            return last.slack < 3 and (line.x0 < last.x0 + 0.5 * line.size or self._kind == "item")
        return last.slack < 12 or (line.text[0].islower() and len(line.words[0].text) > 1)

    def _close(self) -> None:
        self._builder.prose(self._runs + self._text.runs(self._lines), self._kind)
        self._runs, self._lines, self._kind = [], [], "paragraph"
        for at, part in enumerate(self._floats):
            self._add_float(part, self._floats[max(0, at - 1) : at + 2])
        self._floats = []
        for page in [page for page in self._footnotes if page < self._page]:
            for note in self._footnotes.pop(page):
                self._builder.prose(self._text.runs(note), "footnote")

    def _add_float(self, part: Part, around: list[Part]) -> None:
        builder, text = self._builder, self._text
        if part.kind in ("caption", "prose"):
            builder.prose(
                text.runs(part.lines), "caption" if part.kind == "caption" else "footnote"
            )
        elif part.kind == "nomenclature":
            builder.heading(text.runs(part.lines), 1)
            nomenclature.add_groups(builder, part.groups, text)
        else:
            captions = [
                p.lines for p in around if p.kind == "caption" and is_table_caption(p.lines[0])
            ]
            if captions or _is_table(part.lines, text):
                rows = [list(map(text.runs, row)) for row in tables.rows_of(part.lines)]
                builder.table(rows, plain_text(text.runs(captions[0])) if captions else "")


def _is_table(lines: list[Line], text: Text) -> bool:
    """Without a caption, a few rows of bare numbers or small print are the ticks of a plot."""
    readable = [line for line in lines if line.size > 0.7 * text.size]
    widths = Counter(len(cells_of(line)) for line in readable if text.is_tight(line))
    if max(widths.values(), default=0) > 5:
        return True
    return 2 * sum(bool(re.search(r"[^\W\d]{3}", line.text)) for line in readable) >= len(lines)
