"""Display equations that the markup shows only by layout: alone on a line, or beside a number."""

import re
from collections.abc import Sequence

from glossator.readers.markup import displays, styled
from glossator.readers.markup.styled import Piece, Text
from glossator.readers.runs import Run

NUMBER = r"[(（\[]\s*(?:Eq\.?\s*)?((?:[A-Z][.-]?)?\d[\d.–‑-]{0,8}[a-z′]?)\s*[)）\]]"
_TRAILING_NUMBER = re.compile(rf"(?:{NUMBER}|Eq(?:\.|uation) ?(\d[\d.-]{{0,8}}))\s*$")
_PROSE = re.compile(r"\b[a-z]{2,}\s+[a-z]{2,}\b|\b(?:[Ww]here|and|with|is|for)\b|[ぁ-ん]")


def plain(pieces: Sequence[Piece]) -> str:
    """The text on the baseline, without maths."""
    return "".join(
        piece.text if isinstance(piece, Text) and not piece.style.script else " "
        for piece in pieces
    )


def is_formula(pieces: Sequence[Piece]) -> bool:
    text = plain(pieces)
    has_maths = any(isinstance(piece, Run) for piece in pieces)
    if has_maths and not re.search(r"[^\W\d]{2}", text):
        return True
    return bool(re.search("[=≈→⇌↔]", text)) and not _PROSE.search(text)


def display(pieces: Sequence[Piece], number: str | None) -> list[Run]:
    content = [piece for piece in pieces if piece.text.strip()]
    if not content:
        return []
    parted: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, Run) and piece.kind == "display":
            tag = rf"\tag{{{piece.number}}}" if piece.number else ""
            piece = piece._replace(text=(r" \\ " if parted else "") + piece.text + tag)
        if parted or piece.text.strip():
            parted.append(piece)
    return displays.numbered(styled.to_latex(parted), content[0].location, number)


def numbered_paragraph(pieces: Sequence[Piece]) -> list[Run] | None:
    """The equation, if the paragraph is a formula and then its number."""
    end = len(pieces)
    while end and isinstance(last := pieces[end - 1], Text) and not last.style.script:
        end -= 1
    tail = plain(pieces[end:])
    number = _TRAILING_NUMBER.search(tail, max(0, len(tail.rstrip()) - 30))
    if number is None:
        return None
    formula, left = list(pieces[:end]), number.start()
    for piece in pieces[end:]:
        formula.append(piece._replace(text=piece.text[: max(0, left)]))
        left -= len(piece.text)
    # In `y = f(1)` the bracket is an argument: a number stands off from a typed formula.
    stands_off = tail[: number.start()][-1:].isspace() or (end and isinstance(pieces[end - 1], Run))
    return display(formula, number[1] or number[2]) if stands_off and is_formula(formula) else None
