"""Markdown with tables and `$...$`, as GitHub, Obsidian and Pandoc read it."""

import re
from collections.abc import Iterable, Iterator

from glossator.analysis import Analysis
from glossator.writers.plain_maths import plain_maths
from glossator.writers.summary import Section, marked_up, sections

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~^#${]")


def render(analysis: Analysis) -> str:
    title = f"# {_inline(analysis.title or analysis.source)}"
    blocks = (block for section in sections(analysis) for block in _blocks(section))
    return "\n\n".join((title, *blocks)) + "\n"


def _blocks(section: Section) -> Iterator[str]:
    yield f"## {section.title}"
    if section.rows:
        rule = "|" + "---|" * len(section.headers)
        yield "\n".join((_row(section.headers), rule, *map(_row, section.rows)))
    if section.note:
        yield _inline(section.note)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_inline, cells))} |"


def _inline(text: str) -> str:
    return marked_up(text, lambda words: _MARKUP.sub(r"\\\g<0>", words), plain_maths)
