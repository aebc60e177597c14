"""Lines of prose as runs: where each piece of inline maths starts and ends."""

import re
from collections.abc import Iterator

from glossator.notation import to_unicode
from glossator.notation.vocabulary import UNITS
from glossator.readers.pdf import latex
from glossator.readers.pdf.atoms import WIDE, Atom, Kind
from glossator.readers.pdf.page import Line
from glossator.readers.pdf.symbols import script_text
from glossator.readers.runs import Run

_SIGNS = (Kind.OPERATOR, Kind.RELATION)
_THIN_SPACE = 0.2
_CITATION = re.compile(r"[1-9]\d{0,2}(?:[,–−-]\d{1,3})*[,)]?|\[[\d,–-]+\]")
_MAX_STRETCH = 400


def runs_of(atoms: list[Atom], lines: list[Line]) -> list[Run]:
    """`lines` has the line of each atom. A formula may run from one line into the next."""
    runs: list[Run] = []
    at = 0
    for start, end in [*_formulas(atoms), (len(atoms), len(atoms))]:
        while at < start:
            stop = _line_end(lines, at, start)
            text = "".join([_as_text(atoms, index) for index in range(at, stop)])
            runs.append(Run(text, lines[at].locate(atoms[at].x0, atoms[stop - 1].x1)))
            at = stop
        if end > start:
            place = lines[at].locate(atoms[at].x0, atoms[_line_end(lines, at, end) - 1].x1)
            if _space_before(atoms, at):
                runs.append(Run(" ", place))
            runs.append(Run(latex.write(atoms[start:end]), place, "inline"))
            at = end
    return runs


def _line_end(lines: list[Line], start: int, limit: int) -> int:
    return next((at for at in range(start, limit) if lines[at] is not lines[start]), limit)


def _space_before(atoms: list[Atom], at: int) -> bool:
    """Japanese is set with a little space around Latin letters, which its authors do not type."""
    atom, before = atoms[at], atoms[at - 1].text[-1:] if at else ""
    if not atom.gap or (
        not (before + atom.text[:1]).isascii() and WIDE.search(before + atom.text[:1])
    ):
        return False
    return atom.gap > 0.25 or atom.text not in ",.;)" or not atom.text


def _as_text(atoms: list[Atom], at: int) -> str:
    atom = atoms[at]
    text = " " + atom.text if _space_before(atoms, at) else atom.text
    if atom.sub:
        text += _small("_", atom.sub)
    if not atom.sup:
        return text
    raised = script_text(atom.sup)
    if _CITATION.fullmatch(raised) and not _takes_power(atoms, at):
        return f"{text} [1]" if atom.text and text[-1].isalnum() else f"{text}[1]"
    return text + (raised if raised.isalpha() and len(raised) > 1 else _small("^", atom.sup))


def _small(mark: str, script: list[Atom]) -> str:
    shown = to_unicode(f"{mark}{{{latex.write(script, script=True)}}}")
    return script_text(script) if shown.startswith("_") else shown


def _takes_power(atoms: list[Atom], at: int) -> bool:
    atom = atoms[at]
    if not atom.text:  # the mass of an isotope
        return at + 1 < len(atoms) and not atoms[at + 1].gap and len(atoms[at + 1].text) < 3
    if atom.kind is Kind.CLOSE:
        return at > 0 and atoms[at - 1].text in UNITS
    is_year = len(atom.text) == 4
    return (
        atom.kind is Kind.NAME or atom.text in UNITS or (atom.kind is Kind.NUMBER and not is_year)
    )


def _formulas(atoms: list[Atom]) -> Iterator[tuple[int, int]]:
    start, has_symbol = 0, False
    for at, atom in enumerate(atoms):
        if atom.kind is Kind.PROSE or at - start > _MAX_STRETCH:
            if has_symbol:
                yield from _split(atoms, start, at)
            start, has_symbol = at + (atom.kind is Kind.PROSE), False
        has_symbol = has_symbol or atom.kind is Kind.SYMBOL
    if has_symbol:
        yield from _split(atoms, start, len(atoms))


def _split(atoms: list[Atom], start: int, end: int) -> Iterator[tuple[int, int]]:
    """The formulas in a stretch without prose."""
    partners = _pair_brackets(atoms, start, end)
    first = at = start
    while at < end:
        loose = atoms[at].kind in (Kind.OPEN, Kind.CLOSE) and at not in partners
        after_number = (
            at == first + 1 and atoms[first].kind is Kind.NUMBER and not atoms[at].font.maths
        )
        if loose or (
            atoms[at].kind is Kind.STOP and (after_number or not _is_inner_stop(atoms, at, end))
        ):
            yield from _trimmed(atoms, first, at, partners)
            first = at + 1
        elif at > first and (_opens_unit(atoms, at) or not _joins(atoms[at - 1], atoms[at])):
            yield from _trimmed(atoms, first, at, partners)
            first = at
        at = partners.get(at, at) + 1
    yield from _trimmed(atoms, first, end, partners)


def _pair_brackets(atoms: list[Atom], start: int, end: int) -> dict[int, int]:
    partners, opened = {}, []
    for at in range(start, end):
        if atoms[at].kind is Kind.OPEN:
            opened.append(at)
        elif atoms[at].kind is Kind.CLOSE and opened:
            partners[opened.pop()] = at
    return partners


def _is_inner_stop(atoms: list[Atom], at: int, end: int) -> bool:
    """The comma of `i = 1, 2` is in the maths font, or has less than a word's space after it."""
    stop = atoms[at]
    if at + 1 == end or stop.text in "-–" or stop.sup:
        return False
    if stop.text == ":":
        return stop.gap > 0.15
    if stop.font.maths:
        return stop.text != "." or "." in (atoms[at - 1].text, atoms[at + 1].text)
    return stop.text == "," and atoms[at + 1].gap < 0.19


def _opens_unit(atoms: list[Atom], at: int) -> bool:
    if atoms[at].kind is not Kind.OPEN or atoms[at - 1].kind is not Kind.SYMBOL:
        return False
    return (
        atoms[at + 1].kind is Kind.NAME
        and atoms[at + 1].text in UNITS
        and len(atoms[at + 1].text) > 1
    )


def _joins(before: Atom, atom: Atom) -> bool:
    if before.kind in (*_SIGNS, Kind.PREFIX, Kind.STOP) or atom.kind in (*_SIGNS, Kind.STOP):
        return atom.gap < 1.5
    if Kind.NAME in (before.kind, atom.kind):
        return not atom.gap or (before.text == "Δ" and atom.gap < _THIN_SPACE)
    if atom.kind is Kind.OPEN:
        return atom.gap < 0.15 or (atom.font.maths and atom.gap < _THIN_SPACE)
    if atom.kind is Kind.PREFIX or before.latex or atom.latex:
        return atom.gap < 0.4
    return atom.gap < _THIN_SPACE + (0.06 if before.sub or before.sup else 0)


def _trimmed(
    atoms: list[Atom], start: int, end: int, partners: dict[int, int]
) -> Iterator[tuple[int, int]]:
    while start < end and _dangles(atoms[end - 1]):
        end -= 1
    while start < end and (atoms[start].kind is Kind.STOP or atoms[start].text in ("/", "–", "-")):
        start += 1
    if not any(atom.kind is Kind.SYMBOL for atom in atoms[start:end]):
        return
    if partners.get(start) == end - 1 and _is_aside(atoms[start:end]):
        yield from _split(atoms, start + 1, end - 1)
    else:
        yield start, end


def _dangles(atom: Atom) -> bool:
    return atom.kind is Kind.STOP or (atom.kind in _SIGNS and atom.text not in "*∗")


def _is_aside(atoms: list[Atom]) -> bool:
    """Brackets of the sentence, as in "the pressure (p)", and not of a pair or a set."""
    if atoms[0].text not in "([" or atoms[-1].sub or atoms[-1].sup:
        return False
    if atoms[0].text == "[" and len(atoms) == 3:
        return False
    depth = 0
    for at, atom in enumerate(atoms):
        depth += (atom.kind is Kind.OPEN) - (atom.kind is Kind.CLOSE)
        if depth == 1 and atom.text == "," and _is_inner_stop(atoms, at, len(atoms)):
            return any(other.kind is Kind.RELATION for other in atoms)
    return True
