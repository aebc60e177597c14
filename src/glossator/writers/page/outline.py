"""A document's flat list of blocks, in the groups that the page shows."""

import re
from collections.abc import Iterator

from glossator.document import Block, Document

Passage = list[Block]
"""A paragraph with the lists and tables that follow it."""
Part = list[Passage]

_PART_LENGTH = 3000
"""Characters. The browser lays out only the parts on screen, and takes the others to be alike."""
_DEEPEST_HEADING = 6
_NUMBER = re.compile(r"[-+−~<>≈±\s$]*\.?\d[\d\s.,±%×−–+eE$-]*")


def chapters(document: Document) -> Iterator[list[Part]]:
    """Cut at the highest headings that divide the paper: a lone one is a title."""
    levels = sorted(block.level for block in document.blocks if block.kind == "heading")
    top = next((level for level in levels if levels.count(level) > 1), 0)
    parts: list[Part] = []
    length = 0
    for passage in _passages(document):
        if parts and passage[0].kind == "heading" and passage[0].level <= top:
            yield parts
            parts = []
        if not parts or length > _PART_LENGTH:
            parts.append([])
            length = 0
        parts[-1].append(passage)
        length += sum(len(s.text) for s in document.sentences[passage[0].start : passage[-1].end])
    yield parts


def _passages(document: Document) -> list[Passage]:
    passages: list[Passage] = []
    for block in document.blocks:
        if passages and block.kind in ("item", "table"):
            passages[-1].append(block)
        else:
            passages.append([block])
    return passages


def heading_ranks(document: Document) -> dict[int, int]:
    """The HTML level of each of the paper's levels. The title has the first."""
    levels = sorted({block.level for block in document.blocks if block.kind == "heading"})
    return {level: min(rank, _DEEPEST_HEADING) for rank, level in enumerate(levels, 2)}


def has_header(document: Document, table: Block) -> bool:
    """Readers do not say which rows are headers. A first row without numbers nearly always is."""
    row = document.sentences[table.start]
    cells = [row.text[slice(*cell)] for cell in row.cells]
    is_entry = bool(row.maths) and row.cells[:1] == (row.maths[0].span,)
    return (
        table.kind == "table"
        and table.end - table.start > 1
        and not any(map(_NUMBER.fullmatch, cells))
        and not (is_entry and len(cells) <= 3)
    )


def lacks_caption(document: Document, table: Block) -> bool:
    """Whether a table's title is missing from the blocks around it."""
    around = document.sentences[max(0, table.start - 1) : table.end + 1]
    return bool(table.title) and not any(
        one.text in table.title or table.title in one.text for one in around if not one.cells
    )
