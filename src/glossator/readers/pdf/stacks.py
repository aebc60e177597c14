"""Things set one above another: accents, fractions, roots and the limits of sums.

Each is folded into one word, so that a formula then lies along a single baseline.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from glossator.notation import vocabulary
from glossator.readers.pdf import latex
from glossator.readers.pdf.lines import SCRIPT, join_pieces, pieces_of
from glossator.readers.pdf.page import AXIS, Page, Rule, Word
from glossator.readers.pdf.signs import ACCENTS, LATEX, NEGATION
from glossator.readers.pdf.symbols import read_line

_MAX_RULES = 600  # more than this are a drawing or a grid
_TEXT_ACCENTS = (r"\acute", r"\grave", r"\mathring")
_NEGATED = {"=": "≠", "∈": "∉"}
_COMBINING = vocabulary.ACCENTS | {r"\grave": "\u0300"}


def fold_stacks(page: Page) -> None:
    marks = [w for w in page.words if w.text in ACCENTS or w.text == NEGATION or w.reach]
    if not marks and not page.rules:
        return
    folder = _Folder(page)
    for word in marks:
        if not word.text:
            continue
        if word.reach:
            folder.fit_size(word)
        if word.text in ACCENTS:
            folder.accent(word)
        elif word.text == NEGATION:
            folder.negate(word)
        elif word.text in "∑∏∫":
            folder.limits(word)
        if word.reach > 0.7 * word.size and word.text in ")]}|∫∮":
            folder.pull_in_scripts(word)
    # The narrowest first, so that a fraction's parts are whole by the time that it is folded.
    for rule in sorted(page.rules, key=lambda rule: rule.x1 - rule.x0)[:_MAX_RULES]:
        folder.rule(rule)
    page.words = [part for word in page.words for part in folder.parts(word)]


class _Folder:
    """A word that was folded into another is left with no text."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._words = sorted(page.words, key=attrgetter("y"))
        self._heights = [word.y for word in self._words]
        self._beside: dict[int, list[Word]] = {}

    def parts(self, word: Word) -> list[Word]:
        return [part for part in self._beside.get(id(word), (word,)) if part.text]

    def _within(self, x0: float, x1: float, top: float, bottom: float) -> list[Word]:
        """The words that reach into a box."""
        # A fraction's baseline is a little off that of the word that it was folded into.
        near = self._words[
            bisect_left(self._heights, top - 15) : bisect_right(self._heights, bottom + 15)
        ]
        return [
            part
            for word in near
            if (word.x0 < x1 and word.x1 > x0) or id(word) in self._beside
            for part in self.parts(word)
            if part.x0 < x1 and part.x1 > x0 and top <= part.y <= bottom
        ]

    def fit_size(self, big: Word) -> None:
        """Some fonts make a big operator by setting a small one in larger type."""
        size = big.size
        near = self._within(big.x0 - 3 * size, big.x1 + 3 * size, big.y - size, big.y + size)
        usual = max((word.size for word in near if not word.reach), default=size)
        if usual < size:
            big.size, big.y = usual, big.y - AXIS * (size - usual)

    def accent(self, mark: Word) -> None:
        x, size = mark.middle, mark.size
        below = self._within(
            x - 0.25 * size, x + 0.1 * size, mark.y + 0.3 * size, mark.y + 1.25 * size
        )
        letters = [word for word in below if any(map(str.isalpha, word.text))]
        if not letters:
            mark.y += 0.6 * size
            return
        word = min(
            letters,
            key=lambda w: (w.size < SCRIPT * size, abs(_letter_at(w, x)[1] - x + 0.1 * size)),
        )
        self._put_accent(word, _letter_at(word, x)[0], ACCENTS[mark.text])
        mark.text = ""

    def _put_accent(self, word: Word, at: int, accent: str) -> None:
        text = word.text
        letter = text[at].replace("ı", "i")
        in_word = sum(map(str.isalpha, text)) > 1 and accent not in (
            r"\dot",
            r"\bar",
            r"\hat",
            r"\vec",
        )
        if not word.font.maths and (in_word or accent in _TEXT_ACCENTS):
            letter = unicodedata.normalize("NFC", letter + _COMBINING[accent])
            word.text = text[:at] + letter + text[at + 1 :]
            return
        if len(text) > 1 and not word.accents:
            step = (word.x1 - word.x0) / len(text)
            start, end = word.x0 + step * at, word.x0 + step * (at + 1)
            before = replace(word, text=text[:at], x1=start)
            after = replace(word, text=text[at + 1 :], x0=end, spaced=False)
            self._beside[id(word)] = [before, word, after]
            word.text, word.x0, word.x1, word.spaced = letter, start, end, word.spaced and not at
        word.accents += (accent,)

    def negate(self, slash: Word) -> None:
        size = slash.size
        for word in self._within(
            slash.x0 - 0.3 * size, slash.x0 + 0.6 * size, slash.y - 1, slash.y + 1
        ):
            word.text = _NEGATED.get(word.text[0], word.text[0]) + word.text[1:]
        slash.text = ""

    def limits(self, operator: Word) -> None:
        size, axis = operator.size, operator.y - AXIS * operator.size
        top, bottom = axis - operator.reach, axis + operator.reach
        written = ""
        for mark, y0, y1 in (
            ("_", bottom + 0.2 * size, bottom + 1.2 * size),
            ("^", top - 0.75 * size, top),
        ):
            row = self._within(operator.x0 - 2 * size, operator.x1 + 2 * size, y0, y1)
            words = _chain([word for word in row if word.size < SCRIPT * size], operator.middle)
            if words:
                written += f"{mark}{{{self._take(words, script=True)}}}"
        if written:
            operator.latex = LATEX[operator.text] + written

    def pull_in_scripts(self, tall: Word) -> None:
        """Scripts at the ends of a tall bracket or integral move to where a letter has them."""
        size, axis = tall.size, tall.y - AXIS * tall.size
        reach = tall.reach + 0.4 * size
        near = self._within(tall.middle, tall.x1 + 4 * size, axis - reach, axis + reach)
        for side, offset in ((-1, -0.4), (1, 0.25)):
            edge = tall.x1
            small = [
                w for w in near if w.size < SCRIPT * size and side * (w.y - tall.y) > 0.3 * size
            ]
            shift = tall.y + offset * size - min(small, key=attrgetter("x0"), default=tall).y
            for word in sorted(small, key=attrgetter("x0")):
                if word.x0 > edge + 0.25 * size:
                    break
                word.y, edge = word.y + shift, max(edge, word.x1)

    def rule(self, rule: Rule) -> None:
        near = self._within(rule.x0 + 0.8, rule.x1 - 0.8, rule.y - 24, rule.y + 28)
        above = _nearest_row([word for word in near if word.y < rule.y], rule)
        below = _nearest_row([word for word in near if word.y > rule.y], rule)
        if not below:
            return
        size = max(word.size for word in below)
        before = self._within(rule.x0 - 2, rule.x0, rule.y, rule.y + 3 * size)
        root = next((word for word in before if word.text == "√" and not word.latex), None)
        if root:
            root.y = max(below, key=attrgetter("size")).y
            root.latex, root.x1 = rf"\sqrt{{{self._take(below)}}}", rule.x1
        elif above and _is_fraction(above, below, rule):
            self._fraction(above, below, rule)
        elif _spans(below, rule) and rule.x1 - rule.x0 < 4 * size:
            self._overline(below)

    def _fraction(self, above: list[Word], below: list[Word], rule: Rule) -> None:
        host = max(above, key=attrgetter("size"))
        size = max(host.size, *(word.size for word in below))
        beside = self._within(rule.x0 - size, rule.x1 + size, rule.y, rule.y + 0.45 * size)
        size = max([size, *(word.size for word in beside)])
        reach = max(abs(word.y - rule.y) + word.reach for word in above + below)
        host.latex = rf"\frac{{{self._take(above)}}}{{{self._take(below)}}}"
        host.text, host.accents, host.size, host.reach = "÷", (), size, reach
        host.x0, host.x1, host.y = rule.x0, rule.x1, rule.y + AXIS * size

    def _overline(self, words: list[Word]) -> None:
        first = min(words, key=attrgetter("x0"))
        if len(words) == 1 and len(first.text) == 1:
            first.accents += (r"\bar",)
        elif first.font.italic:
            text, first.x1 = first.text, max(word.x1 for word in words)
            first.latex = rf"\overline{{{self._take(words)}}}"
            first.text, first.accents = text, ()

    def _take(self, words: list[Word], script: bool = False) -> str:
        """The words as LaTeX; they leave the page."""
        lines = join_pieces(pieces_of(sorted(words, key=attrgetter("x0")), self._page))
        written = " ".join(latex.write(read_line(line), script) for line in lines)
        for word in words:
            word.text = ""
        return written


def _letter_at(word: Word, x: float) -> tuple[int, float]:
    """The letter nearest to `x` and its middle, taking all letters to be equally wide."""
    step = (word.x1 - word.x0) / len(word.text)
    middles = [(at, word.x0 + step * (at + 0.5)) for at, c in enumerate(word.text) if c.isalpha()]
    return min(middles, key=lambda middle: abs(middle[1] - x))


def _chain(words: list[Word], x: float) -> list[Word]:
    """The unbroken stretch of words that is centred on `x`."""
    stretches: list[list[Word]] = []
    for word in sorted(words, key=attrgetter("x0")):
        if not stretches or word.x0 - stretches[-1][-1].x1 > 0.22 * word.size:
            stretches.append([])
        stretches[-1].append(word)
    return next((s for s in stretches if abs((s[0].x0 + s[-1].x1) / 2 - x) < 0.3 * s[0].size), [])


def _nearest_row(words: list[Word], rule: Rule) -> list[Word]:
    """The words next to the rule on one side, unless they stick out past its ends."""
    close = [word for word in words if _clearance(word, rule) < 0.75 * word.size]
    if not close:
        return []
    nearest = min(close, key=lambda word: abs(word.y - rule.y))
    level = [
        word for word in close if abs(word.y - nearest.y) < 0.75 * max(word.size, nearest.size)
    ]
    main = max(level, key=lambda word: (word.size, -abs(word.y - rule.y)))
    row = [word for word in words if -0.65 < (word.y - main.y) / main.size < 0.5]
    slack = 0.25 * main.size
    return row if all(rule.x0 - slack < w.x0 and w.x1 < rule.x1 + slack for w in row) else []


def _clearance(word: Word, rule: Rule) -> float:
    if word.reach:
        return abs(word.y - AXIS * word.size - rule.y) - word.reach
    return rule.y - word.y if word.y < rule.y else word.y - 0.65 * word.size - rule.y


def _margins(words: list[Word], rule: Rule) -> tuple[float, float]:
    size = max(word.size for word in words)
    x0, x1 = min(word.x0 for word in words), max(word.x1 for word in words)
    return (x0 - rule.x0) / size, (rule.x1 - x1) / size


def _spans(words: list[Word], rule: Rule) -> bool:
    return max(_margins(words, rule)) < 0.3


def _is_fraction(above: list[Word], below: list[Word], rule: Rule) -> bool:
    """Both parts are centred on the rule, and one is as wide as it. A table's rows are not."""
    margins = [_margins(part, rule) for part in (above, below)]
    if any(abs(left - right) > 0.7 for left, right in margins):
        return False
    for part in (above, below):
        edges = sorted((word.x0, word.x1, word.size) for word in part)
        if any(b[0] - a[1] > 1.6 * a[2] for a, b in pairwise(edges)):
            return False
    return min(map(max, margins)) < 0.45
