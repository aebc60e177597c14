"""Display equations: which lines they are, and their numbers, left-hand sides and symbols."""

import re

from glossator.readers.pdf import latex
from glossator.readers.pdf.atoms import WIDE, Atom, Kind
from glossator.readers.pdf.lines import SCRIPT, cells_of
from glossator.readers.pdf.page import Line, spell
from glossator.readers.pdf.text import Text
from glossator.readers.runs import Run

_NUMBER = re.compile(
    r"[(（] ?((?:[A-Z]{1,3}[.-]?)?\d{1,3}(?: ?[.–-] ?\d{1,3}){0,2} ?[a-z′']?) ?[)）]$"
)
_ITEM = re.compile(r"[•◦▪–∙]|\d{1,2}\. ")


def split_number(line: Line) -> tuple[Line | None, str | None]:
    """The line without its equation number, which stands apart at one of the margins."""
    if not (line.text.endswith((")", "）")) or line.text.startswith("(")):
        return line, None
    cells = cells_of(line, 0.45)
    if number := _NUMBER.match(spell(cells[-1])):
        rest = line.words[: -len(cells[-1])]
        apart = not rest or cells[-1][0].x0 - rest[-1].x1 > line.size
        if line.slack < 2 or (rest and apart):
            return line.part(rest) if rest else None, number[1].replace(" ", "")
    elif len(cells) > 1 and cells[1][0].x0 - cells[0][-1].x1 > 2.5 * line.size:
        number = _NUMBER.match(spell(cells[0]))
        if number:
            return line.part(line.words[len(cells[0]) :]), number[1].replace(" ", "")
    return line, None


def _prose_words(atoms: list[Atom]) -> int:
    words = [atom.text for atom in atoms if atom.kind is Kind.PROSE]
    return sum(
        (len(text) + 1) // 2 if WIDE.match(text) else text.count(" ") + text[-2:-1].isalpha()
        for text in words
    )


def _has(atoms: list[Atom], *kinds: Kind) -> bool:
    return any(atom.kind in kinds for atom in atoms)


def is_numbered(line: Line, text: Text) -> bool:
    return split_number(line)[1] is not None and starts_display(line, text)


def leads_to_number(lines: list[Line], text: Text) -> bool:
    """Whether the first of these lines is the top row of an equation whose number comes lower."""
    first = lines[0]
    atoms = text.atoms(first)
    words = _prose_words(atoms)
    if words > (2 if first.indent > 3 else 0) or not _has(atoms, Kind.SYMBOL, Kind.NUMBER):
        return False
    for line in lines[1:]:
        rest, number = split_number(line)
        if not 0 < line.drop < (1.3 if rest else 2.5):
            return False
        if number:
            return rest is None or starts_display(line, text)
    return False


def starts_display(line: Line, text: Text) -> bool:
    atoms = text.atoms(line)
    if not _has(atoms, Kind.SYMBOL, Kind.RELATION) or _ITEM.match(line.text):
        return False
    words, related = _prose_words(atoms), _has(atoms, Kind.RELATION)
    if split_number(line)[1]:
        return words < 3 or (related and (line.indent > 1 or len(cells_of(line, 1.5)) > 1))
    is_legend = words > 0 and line.words[0].font.bold
    if is_legend or line.size < 0.75 * text.size or not (related or any(a.latex for a in atoms)):
        return False
    if not words:
        tall = any(word.reach > 0.7 * line.size for word in line.words)
        set_off = not text.is_tight(line) and (line.drop > 0 or line.slack > 3)
        return tall or set_off or line.indent > 1.8
    centred = line.indent > 2.5 and abs(line.indent - line.slack) < 2 and not text.is_tight(line)
    return centred and words < 5


def continues_display(line: Line, text: Text) -> bool:
    """A further row of an equation, or its number alone on a line."""
    if not 0 < line.drop < 4.5:
        return False
    if starts_display(line, text) or split_number(line)[0] is None:
        return True
    atoms = text.atoms(line)
    words = _prose_words(atoms)
    if line.indent > 4 and words < 3 and line.drop < 2:
        return _has(atoms, Kind.SYMBOL, Kind.RELATION, Kind.NUMBER)
    return not words and (line.indent > 0.7 or line.drop < 1)


def display_runs(lines: list[Line], text: Text) -> list[Run]:
    """One run for each equation among the lines of a display."""
    rows: list[Line] = []
    numbers: list[tuple[float, str]] = []
    for line in lines:
        rest, number = split_number(line)
        rows += [rest] if rest else []
        numbers += [(line.y, number)] if number else []
    # Smaller rows are what is left of the limits of sums: they hold only indices.
    size = max((row.size for row in rows), default=0)
    rows = [row for row in rows if row.size >= SCRIPT * size]
    equations = _equations(rows, [y for y, _ in numbers], text)
    found: dict[int, str] = {}
    for y, number in numbers:
        free = [at for at in range(len(equations)) if at not in found]
        if free:
            found[min(free, key=lambda at: min(abs(row.y - y) for row in equations[at]))] = number
    return [_run(equation, found.get(at), text) for at, equation in enumerate(equations)]


def _equations(rows: list[Line], numbered: list[float], text: Text) -> list[list[Line]]:
    """An equation starts at a row with a left-hand side. Rows above it come after its own."""
    equations: list[list[Line]] = []
    waiting: list[Line] = []
    for at in range(len(rows) - 1):
        if _is_case(rows[at], rows[at + 1]):
            rows[at : at + 2] = rows[at + 1], rows[at]
    for at, row in enumerate(rows):
        atoms = text.atoms(row)
        starts = _has(atoms[1:], Kind.RELATION) and atoms[0].kind not in (
            Kind.RELATION,
            Kind.OPERATOR,
        )
        is_case = any(_is_case(row, other) for other in rows[max(0, at - 2) : at + 3])
        if (starts and not is_case) or (equations and _both_numbered(row, equations[-1], numbered)):
            equations.append([row])
        else:
            (equations[-1] if equations else waiting).append(row)
    if not equations:
        return [waiting] if waiting else []
    main = equations[0][0]
    equations[0] = sorted(waiting + equations[0], key=lambda row: _rank(row, main))
    return equations


def _is_case(row: Line, other: Line) -> bool:
    """A branch after a brace has its own relation, but lies close to the equation's main row."""
    return row.x0 > other.x0 + 2 * row.size and abs(row.y - other.y) < row.size


def _both_numbered(row: Line, equation: list[Line], numbered: list[float]) -> bool:
    return row.y in numbered and any(other.y in numbered for other in equation)


def _rank(row: Line, main: Line) -> int:
    """Above the relation and starting further left is the first half of a long left-hand side."""
    return 0 if row.y < main.y and row.x0 <= main.x0 else 1 if row is main else 2


def _run(rows: list[Line], number: str | None, text: Text) -> Run:
    written = r" \quad ".join(latex.write(text.atoms(row)) for row in rows)
    reach = max(max(word.reach, row.size / 2) for row in rows for word in row.words)
    top = min(row.y - 0.3 * row.size for row in rows) - reach
    bottom = max(row.y - 0.2 * row.size for row in rows) + reach
    box = min(row.x0 for row in rows), top, max(row.x1 for row in rows), bottom
    return Run(written, rows[0].page.locate(box), "display", number, exact=False)
