"""Words into pieces of lines, and pieces into lines."""

from itertools import pairwise
from operator import attrgetter
from statistics import median_high, median_low

from glossator.readers.pdf.page import Line, Page, Word, spell

SCRIPT = 0.9
"""A subscript or superscript is smaller than this share of its line's size."""
CELL_GAP = 0.9
"""Font sizes between words that may belong to different columns."""

_X0 = attrgetter("x0")


def pieces_of(words: list[Word], page: Page) -> list[Line]:
    """Stretches of words that were drawn one after another along a baseline."""
    pieces: list[Line] = []
    piece = None
    for word in words:
        if piece and piece.x0 - piece.size < word.x0 < piece.x1 + CELL_GAP * piece.size:
            if (word.y == piece.y and word.size == piece.size) or _takes(piece, word.y, word.size):
                piece.words.append(word)
                if word.x1 > piece.x1:
                    piece.x1 = word.x1
                continue
            if len(piece.words) < 4 and _is_script(piece.y, piece.size, word.y, word.size):
                piece.words.append(word)
                piece.y, piece.size, piece.x1 = word.y, word.size, max(piece.x1, word.x1)
                continue
        piece = Line([word], page, word.size, word.y, word.x0, word.x1)
        pieces.append(piece)
    return pieces


def _takes(line: Line, y: float, size: float) -> bool:
    level = abs(y - line.y) < 0.3 * line.size and SCRIPT * size <= line.size
    return level or _is_script(y, size, line.y, line.size)


def _is_script(y: float, size: float, base_y: float, base_size: float) -> bool:
    return 0.3 * base_size < size < SCRIPT * base_size and -0.7 < (y - base_y) / base_size < 0.5


def join_pieces(pieces: list[Line]) -> list[Line]:
    """The lines of one column, from the top."""
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=attrgetter("y")):
        if rows and piece.y - rows[-1][0].y < 0.3 * min(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    mains = [max(row, key=lambda piece: (piece.x1 - piece.x0) * piece.size**4) for row in rows]
    for index, row in enumerate(rows):
        near = range(max(0, index - 3), min(len(rows), index + 4))
        hosts = [at for at in near if rows[at] and _belongs(mains[index], mains[at])]
        if hosts:
            rows[min(hosts, key=lambda at: abs(mains[at].y - mains[index].y))] += row
            rows[index] = []
    return [_line(row, main) for row, main in zip(rows, mains, strict=True) if row]


def _belongs(piece: Line, host: Line) -> bool:
    """Scripts, and symbols that were set a little off the line."""
    if piece is host or abs(piece.y - host.y) > host.size:
        return False
    short = len(piece.words) < len(host.words) and abs(piece.y - host.y) < 0.5 * host.size
    tall = all(word.reach for word in piece.words)
    return short or tall or _is_script(piece.y, piece.size, host.y, host.size)


def _line(row: list[Line], main: Line) -> Line:
    words: list[Word] = []
    edge = -1e9
    for word in sorted([word for piece in row for word in piece.words], key=_X0):
        gap = word.x0 - edge
        if gap < 0 and _is_overprint(word, words[-1]):
            continue
        # Some files have spaces of no width. An italic letter may lean over a real one.
        leans = word.font.italic or (words and words[-1].font.italic)
        word.spaced = gap > main.size * (0.14 if not word.spaced else -0.1 if leans else 0.03)
        words.append(word)
        if word.x1 > edge:
            edge = word.x1
    size, y = _usual_type(words)
    if len(words) > 4 and len(words[1].text) < 3 and len(words[2].text) < 3:
        _close_up(words)
    return Line(words, main.page, size, y, words[0].x0, edge, spell(words), bold=_is_bold(words))


def _is_bold(words: list[Word]) -> bool:
    if not (words[0].font.bold or words[-1].font.bold):
        return False
    letters = [word for word in words if not word.font.maths and not word.text.isdigit()]
    if not all(word.font.bold for word in letters if any(map(str.isalpha, word.text))):
        return False
    is_formula = any(word.font.maths or word.text == "=" for word in words)
    has_word = any(
        len(word.text) > 2 or not word.text.isascii() for word in letters if word.font.bold
    )
    return has_word or (len(letters) > 2 and not is_formula)


def _close_up(words: list[Word]) -> None:
    """In a letter-spaced title, only the wider gaps are spaces."""
    if all(len(w.text) < 3 and w.font is words[0].font and not w.font.italic for w in words):
        gaps = [after.x0 - before.x1 for before, after in pairwise(words)]
        usual = sorted(gaps)[len(gaps) // 2]
        if usual < 0.8 * words[0].size and sum(word.text.isalpha() for word in words) > 4:
            for word, gap in zip(words[1:], gaps, strict=True):
                word.spaced = gap > 1.6 * usual


def _usual_type(words: list[Word]) -> tuple[float, float]:
    """The size and baseline of the words that are no scripts, nor a large first letter or mark."""
    first = words[0]
    if all(word.y == first.y and word.size == first.size for word in words):
        return first.size, first.y
    usual = [word for word in words if word.spaced and len(word.text) > 3 and word.text.isalpha()]
    if len(usual) < 3 or max(word.size for word in usual) < 0.8 * first.size < words[-1].size:
        level = [word for word in words if not word.reach] or words
        sizes = sorted(word.size for word in level)
        least = SCRIPT * sizes[-1 if len(sizes) < 8 else -2]
        usual = [word for word in level if word.size >= least]
    size = median_high([word.size for word in usual])
    # Japanese type is a little smaller than the Latin type that is set with it.
    japanese = (word.size for word in words if word.text[0] > "\u3000" and word.size > 0.85 * size)
    size = next(japanese, size)
    return size, median_low([word.y for word in usual if word.size >= SCRIPT * size] or [first.y])


def _is_overprint(word: Word, before: Word) -> bool:
    """Text drawn twice, to look bold or by mistake."""
    same_place = abs(word.x0 - before.x0) + abs(word.y - before.y) < 0.1 * word.size
    return same_place and word.text == before.text


def cells_of(line: Line, gap: float = CELL_GAP) -> list[list[Word]]:
    """The words, parted at every gap that is wider than a space can be."""
    cells: list[list[Word]] = []
    edge, gap = -1e9, gap * line.size
    for word in line.words:
        if word.x0 - edge > gap:
            cells.append([])
        cells[-1].append(word)
        if word.x1 > edge:
            edge = word.x1
    return cells
