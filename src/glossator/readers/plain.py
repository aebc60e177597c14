"""Plain text with LaTeX maths, in English or Japanese, hard-wrapped or not."""

import re

from glossator.files import decode
from glossator.readers.builder import Builder
from glossator.readers.markup import styled
from glossator.readers.markup.masked import ENTRY, MaskedText
from glossator.readers.markup.sections import Sections
from glossator.readers.runs import Run

_BULLET = re.compile(r"\s*(?:[-*•]\s+|・|\(?\d{1,2}\)\s+)")
_UNDERLINE = re.compile(r"\s*([=-])\1{2,}\s*")
_HEADING = re.compile(
    r"\s*(?P<number>\d+(?:\.\d+)*)?[.．]?\s*[^\W\da-z][^.,:;=。．，、\ue010]{1,60}(?<!は)"
)


def read_into(builder: Builder, data: bytes, name: str) -> None:
    source = MaskedText(decode(data, name), name, builder)
    sections = Sections(builder)
    paragraph: list[tuple[int, str]] = []
    for index, line in enumerate([*source.text.split("\n"), ""]):
        if _UNDERLINE.fullmatch(line) and len(paragraph) == 1:
            sections.heading(_runs(source, paragraph), 1 if "=" in line else 2)
            paragraph = []
        elif not line.strip() or _UNDERLINE.fullmatch(line):
            _add(sections, source, paragraph)
            paragraph = []
        else:
            paragraph.append((index, line))


def _add(sections: Sections, source: MaskedText, paragraph: list[tuple[int, str]]) -> None:
    if len(paragraph) == 1 and (heading := _HEADING.fullmatch(paragraph[0][1].rstrip())):
        is_short = len(heading[0].split()) <= (8 if heading["number"] else 3)
        if is_short and not re.match(r"\s*(?:Where|With|Here|ここ|ただし)", heading[0]):
            level = (heading["number"] or "").count(".") + 1
            sections.heading(_runs(source, paragraph), level)
            return
    groups: list[tuple[bool, list[tuple[int, str]]]] = [(False, [])]
    for index, line in paragraph:
        bullet = _BULLET.match(line)
        if bullet or ENTRY.match(line):
            groups.append((True, []))
        groups[-1][1].append((index, line[bullet.end() if bullet else 0 :]))
    for is_item, lines in groups:
        sections.prose(_runs(source, lines), "item" if is_item else "paragraph")


def _runs(source: MaskedText, lines: list[tuple[int, str]]) -> list[Run]:
    return styled.to_runs(
        piece for index, line in lines for piece in source.pieces(line + "\n", source.place(index))
    )
