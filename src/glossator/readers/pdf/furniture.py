"""What is printed on a page but is no part of its text: figures, line numbers, running heads."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from glossator.readers.pdf.page import Line, Page, Word

_MARGIN = 0.17  # of the page's height
_PAGE_NUMBER = re.compile(r"(?:page)?[-–—(]?(?:#|[ivxl]{1,6})(?:(?:of|/)#)?[-–—)]?")


def drop_figures(page: Page, body_font: str) -> None:
    """Included objects are figures, unless they are set in the body's font or are the page."""
    inside = [word for word in page.words if word.in_form]
    if inside and len(page.words) - len(inside) > 0.1 * len(inside):
        in_body_font = sum(word.font.name == body_font for word in inside)
        if in_body_font < max(30, 0.4 * len(inside)):
            page.words = [word for word in page.words if not word.in_form]
            page.rules = [rule for rule in page.rules if not rule.in_form]


def drop_line_numbers(page: Page) -> None:
    """They count up in even steps, in a strip of the page that holds nothing else."""
    numbers = [word for word in page.words if word.text.isdecimal() and len(word.text) < 6]
    strips: dict[tuple[str, int], list[Word]] = defaultdict(list)
    for word in numbers:
        strips["left", round(word.x0 / 2)].append(word)
        strips["right", round(word.x1 / 2)].append(word)
    for strip in sorted(strips.values(), key=len, reverse=True)[:4]:
        if _counts_lines(strip):
            x0, x1 = min(word.x0 for word in strip), max(word.x1 for word in strip)
            within = [word for word in page.words if word.x0 < x1 + 1 and word.x1 > x0 - 1]
            if sum(not word.text.isdecimal() for word in within) <= 2:
                gone = {id(word) for word in within if word.text.isdecimal()}
                page.words = [word for word in page.words if id(word) not in gone]


def _counts_lines(strip: list[Word]) -> bool:
    values = [int(word.text) for word in sorted(strip, key=lambda word: word.y)]
    steps = Counter(after - before for before, after in pairwise(values))
    return max(steps[1], steps[2], steps[5], steps[10]) >= max(2, 0.7 * len(values) - 1)


def drop_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """A head or foot stands at a height where most pages have a repeated text or their number."""
    rows = [row for pieces in pages for row in _outer_rows(pieces)]
    keys = [_key(row) for row in rows]
    repeats = Counter(keys)
    needed = 2 if len(pages) < 8 else 3
    slots: dict[int, list[bool]] = defaultdict(list)
    verdicts = []
    for row, key in zip(rows, keys, strict=True):
        repeated = repeats[key] >= needed or bool(_PAGE_NUMBER.fullmatch(key[1]))
        numbered = any(piece.words[0].text.isdecimal() and len(piece.words) == 1 for piece in row)
        slots[key[0]].append(repeated or numbered)
        verdicts.append(repeated)
    gone: set[Line] = set()
    for row, key, repeated in zip(rows, keys, verdicts, strict=True):
        slot = slots[key[0]]
        if repeated or sum(slot) >= max(needed, 0.6 * len(slot)):
            gone.update(row)
    return [[piece for piece in pieces if piece not in gone] for pieces in pages]


def _outer_rows(pieces: list[Line]) -> list[list[Line]]:
    """Up to three rows at the top and at the bottom that a gap sets off from the rest."""
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if rows and piece.y - rows[-1][0].y < 3:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    outer = []
    for edge in (rows[:4], rows[:-5:-1]):
        taken = 0
        for count, (row, inner) in enumerate(pairwise(edge), 1):
            if _MARGIN < row[0].y / row[0].page.height < 1 - _MARGIN:
                break
            if abs(row[0].y - inner[0].y) > 1.6 * row[0].size:
                taken = count
        outer += edge[:taken]
    return outer


def _key(row: list[Line]) -> tuple[int, str]:
    text = "".join(word.text for piece in sorted(row, key=lambda p: p.x0) for word in piece.words)
    return round(row[0].y / 4), re.sub(r"\d+", "#", text.lower())
