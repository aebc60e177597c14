"""Reading order.

Nearly every program draws a column from its top to its bottom, so a jump back up the page starts
another column. That tells two columns from a table of two, which geometry alone cannot.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from glossator.readers.pdf.lines import join_pieces
from glossator.readers.pdf.page import Line

_MAX_SORTED = 60  # more columns than this are the labels of a drawing


class _Flow(Struct):
    pieces: list[Line]
    x0: float
    x1: float
    top: float
    bottom: float

    @classmethod
    def of(cls, pieces: list[Line]) -> "_Flow":
        heights = [piece.y for piece in pieces]
        x0, x1 = min(piece.x0 for piece in pieces), max(piece.x1 for piece in pieces)
        return cls(pieces, x0, x1, min(heights), max(heights))

    def precedes(self, other: "_Flow", band_x0: float) -> bool:
        """`band_x0` is the left edge of the columns that start level with this one."""
        if self.bottom < other.top:
            return band_x0 < other.x1 and other.x0 < self.x1
        return self.x1 < other.x0 and self.top < other.bottom


def read_columns(pieces: list[Line]) -> list[list[Line]]:
    """The lines of each column of a page, in the order in which they are read."""
    flows = [_Flow.of(side) for flow in _flows(_once(pieces)) for side in _side_by_side(flow)]
    columns = [join_pieces(flow.pieces) for flow in _in_order(flows)]
    for lines in columns:
        _measure(lines)
    return columns


def _once(pieces: list[Line]) -> list[Line]:
    """Some files hold their text twice, one copy over the other."""
    seen: dict[tuple[str, int, int], Line] = {}
    for piece in pieces:
        text, x, y = piece.words[-1].text, round(piece.x1), round(piece.y)
        if not any((text, near, y) in seen for near in (x - 1, x, x + 1)):
            seen[text, x, y] = piece
    return list(seen.values())


def _descents(pieces: list[Line]) -> Iterator[list[Line]]:
    """Stretches of drawing that keep going down one column."""
    start, bottom, left = 0, 0.0, 1e9
    for index, piece in enumerate(pieces):
        leaves = piece.y > bottom + 4 * piece.size and piece.x0 < left - 3 * piece.size
        if index and (leaves or piece.y < bottom - 2.6 * piece.size):
            yield pieces[start:index]
            start, bottom, left = index, piece.y, piece.x0
        bottom, left = max(bottom, piece.y), min(left, piece.x0)
    if pieces:
        yield pieces[start:]


def _flows(pieces: list[Line]) -> list[list[Line]]:
    flows: list[list[Line]] = []
    bottom = 0.0
    for descent in _descents(pieces):
        if flows and _steps_back(descent, flows[-1], bottom):
            flows[-1] += descent
        elif host := next((flow for flow in flows[-8:] if _fills_gaps(descent, flow)), None):
            host += descent
            continue
        else:
            flows.append(descent)
            bottom = 0.0
        bottom = max(bottom, *(piece.y for piece in descent))
    return flows


def _steps_back(descent: list[Line], flow: list[Line], bottom: float) -> bool:
    """Whether the jump only returns to the top of a tall formula or of a table's row."""
    first = descent[0]
    if not 0 < bottom - first.y < 7 * first.size:
        return False
    beside = [piece for piece in descent if piece.y <= bottom]
    if sum(map(is_long, beside)) >= 3:
        return False
    edge = max((piece.x1 for piece in flow[-60:] if piece.y >= first.y - first.size), default=0)
    goes_on = descent[-1].y > bottom + 3 * first.size or any(map(is_long, descent))
    return not goes_on or any(piece.x0 < edge for piece in descent)


def _fills_gaps(descent: list[Line], flow: list[Line]) -> bool:
    """Whether these are symbols, drawn afterwards into the gaps left for them in lines of text."""
    if len(descent) > 200 or any(map(is_long, descent)):
        return False
    sample = descent[:: len(descent) // 5 + 1]
    hosts = [piece for piece in flow[:400] if len(piece.words) > 1]
    return 2 * sum(any(_touches(one, host) for host in hosts) for one in sample) > len(sample)


def _touches(piece: Line, host: Line) -> bool:
    gap = max(piece.x0 - host.x1, host.x0 - piece.x1)
    return abs(piece.y - host.y) < 0.5 * host.size and gap < 0.7 * host.size


def is_long(line: Line) -> bool:
    """Whether there is enough text for a line of prose."""
    width = (line.x1 - line.x0) / line.size
    if width <= 14:
        return False
    letters = sum([len(word.text) * (1 + 2 * (word.text > "\u3000")) for word in line.words])
    return letters > 1.5 * len(line.words) + 8


def _side_by_side(pieces: list[Line]) -> list[list[Line]]:
    """Two columns of prose that were drawn row by row, across the gutter."""
    pairs = [
        (left, right)
        for left, right in pairwise(pieces)
        if right.x0 > left.x1 and abs(right.y - left.y) < left.size
        if is_long(left) and is_long(right)
    ]
    edge, count = max(Counter(round(p[1].x0) for p in pairs).items(), key=_count, default=(0, 0))
    if count < max(4, 0.2 * len(pieces)):
        return [pieces]
    bands: list[list[Line]] = [[], []]
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if piece.x0 < edge - 2 < piece.x1:
            bands += [[piece], [], []]
        else:
            bands[-1 if piece.x0 >= edge - 2 else -2].append(piece)
    return [band for band in bands if band]


def _count(item: tuple[int, int]) -> int:
    return item[1]


def _in_order(flows: list[_Flow]) -> Iterator[_Flow]:
    """As drawn, except that nothing comes before what is above it or to its left."""
    if len(flows) > _MAX_SORTED:
        yield from flows
        return
    edges = [min(other.x0 for other in flows if abs(other.top - flow.top) < 30) for flow in flows]
    earlier = {
        at: {i for i, other in enumerate(flows) if i != at and other.precedes(flow, edges[i])}
        for at, flow in enumerate(flows)
    }
    while earlier:
        first = min(earlier, key=lambda at: not earlier[at].isdisjoint(earlier))
        del earlier[first]
        yield flows[first]


def _measure(lines: list[Line]) -> None:
    """Margins come from the prose nearby, as a column may begin under a wider title or table."""
    long = [at for at, line in enumerate(lines) if is_long(line)]
    lefts, rights = [lines[at].x0 for at in long], [lines[at].x1 for at in long]
    if not long:
        lefts, rights = [min(line.x0 for line in lines)], [max(line.x1 for line in lines)]
    for at, line in enumerate(lines):
        middle = bisect_left(long, at)
        near = slice(max(0, middle - 4), middle + 5)
        starts, ends = sorted(lefts[near]), sorted(rights[near])
        line.left, line.right = starts[len(starts) // 4], ends[-1 - len(ends) // 4]
        if sum(abs(end - line.x1) < 1 for end in ends) > 2:
            line.right = line.x1
        line.drop = (line.y - lines[at - 1].y) / line.size if at else 0.0
