"""Footnotes: small lines at the foot of a column, and their marks in the text."""

from itertools import groupby

from glossator.readers.pdf import tables
from glossator.readers.pdf.lines import SCRIPT
from glossator.readers.pdf.page import Line, Word, spell
from glossator.readers.pdf.text import Text

MARKS = "*∗⁎†‡§¶⇑☆✉"

Footnote = list[Line]


def take_footnotes(columns: list[list[Line]], text: Text) -> list[Footnote]:
    """Remove the footnotes from the columns, and their numbers from both."""
    notes = [note for column in columns for note in _take(column, text)]
    marks: dict[int, set[str]] = {}
    for note in notes:
        line = note[0]
        count = next((at for at, word in enumerate(line.words) if not _is_raised(word, line)), 0)
        if count:
            marks.setdefault(line.page.number, set()).add(spell(line.words[:count]))
            note[0] = line.part(line.words[count:])
    for column in columns:
        if column and column[0].page.number in marks:
            column[:] = [_unmarked(line, marks[line.page.number]) for line in column]
    return notes


def _take(column: list[Line], text: Text) -> list[Footnote]:
    """They start with a mark or under a short rule."""
    start = len(column)
    while start and column[start - 1].size < 0.95 * text.size:
        start -= 1
    for at in range(start, len(column)):
        line = column[at]
        low = line.y > 0.55 * line.page.height and not 0 < line.drop < 1.4
        if low and (_has_mark(line) or _is_under_short_rule(line)):
            notes: list[Footnote] = []
            for other in column[at:]:
                if not notes or _has_mark(other):
                    notes.append([])
                notes[-1].append(other)
            del column[at:]
            return notes
    return []


def _is_raised(word: Word, line: Line) -> bool:
    return word.size < SCRIPT * line.size and word.y < line.y - 0.2 * line.size


def _has_mark(line: Line) -> bool:
    first = line.words[0]
    return len(line.words) > 1 and (_is_raised(first, line) or first.text[0] in MARKS)


def _is_under_short_rule(line: Line) -> bool:
    return not tables.has_columns(line) and any(
        0 < line.y - rule.y < 2 * line.size
        and -2 * line.size < rule.x0 - line.x0 < 1
        and 20 < rule.x1 - rule.x0 < 0.6 * (line.right - line.left)
        for rule in line.page.rules
    )


def _unmarked(line: Line, marks: set[str]) -> Line:
    """After a symbol or a unit, the same raised figure is a power."""
    kept: list[Word] = []
    for raised, group in groupby(line.words, lambda word: _is_raised(word, line)):
        words = list(group)
        before = kept[-1].text if kept else ""
        after_prose = len(before) > 3 or before[-1:] in (".", ",", ";") or before > "\u3000"
        if not (raised and after_prose and spell(words) in marks):
            kept += words
    return line if len(kept) == len(line.words) else line.part(kept)
