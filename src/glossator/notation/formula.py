"""What a piece of maths is, and which symbols it stands for."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from glossator.notation import vocabulary as v
from glossator.notation.names import spell
from glossator.notation.terms import Known, Term, is_letter, split_terms, symbols_in
from glossator.notation.tree import BREAK, GROUP, SPACE, Atom, Row, parse

Kind = Literal[
    "symbol",  # T, f(x)
    "list",  # x, y, z
    "assignment",  # P = nRT/V
    "setting",  # T = 300
    "bound",  # x \in X, k > 0
    "relation",  # PV = nRT
    "expression",  # mgh
    "number",
    "unit",
    "fragment",  # _2, \times
]

_NUMBER = re.compile(r"(?:[-+<>]|\\(?:pm|sim|approx|leq|geq))?\.?\d")
_VALUE = re.compile(r"[-+]?\.?\d[\d.,]*(?:(?:\\times|\\cdot)10|e[-+]?\d+)?(?:\^\{[-+]?\d+\})?")
_TRAILING = frozenset({".", ",", ";", ":", "。", SPACE, BREAK})


class Formula(NamedTuple):
    kind: Kind
    targets: tuple[str, ...]
    """The symbol, the symbols of a list, or the left-hand side when that is one symbol."""
    left: str
    """The canonical left-hand side, or the whole where there is no relation."""
    symbols: tuple[str, ...]
    """Every symbol used, once each, in order."""
    right: Row
    """What follows the first equals sign."""


@lru_cache(maxsize=20_000)
def read_formula(latex: str, known: Known = frozenset()) -> Formula:
    row = _trim(parse(latex))
    cut = _first_relation(row)
    if cut < len(row) and row[cut].head in ("<", r"\leq") and _is_value(row[:cut]):
        return _between(row, cut, known)
    left = _trim(row[:cut])
    sign = row[cut].head if cut < len(row) else ""
    right = row[cut + 1 :] if sign in v.EQUALS else ()
    targets = _targets(left, known)
    kind = _relation_kind(targets, right) if sign and left else _plain_kind(row, targets)
    if kind in ("number", "unit", "fragment"):
        return Formula(kind, (), spell(row), (), ())
    # Alone, t^2 is a power of t unless the paper defines it. On the left it is a name.
    whole = frozenset(name for name in targets if sign or "^" not in name)
    symbols = dict.fromkeys(symbols_in(row, known | whole))
    return Formula(kind, targets, spell(left), tuple(symbols), right)


def _between(row: Row, cut: int, known: Known) -> Formula:
    """`0 < x < 1` is about `x`."""
    rest = row[cut + 1 :]
    middle = _trim(rest[: _first_relation(rest)])
    targets = _targets(middle, known)
    symbols = tuple(dict.fromkeys(symbols_in(row, known | frozenset(targets))))
    return Formula("bound" if targets else "relation", targets, spell(middle), symbols, ())


def _trim(row: Row) -> Row:
    start, end = 0, len(row)
    while start < end and row[start].head in (SPACE, BREAK):
        start += 1
    while end > start and row[end - 1].bare and spell(row[end - 1 : end]) in _TRAILING | {""}:
        end -= 1
    return row[start:end]


def _first_relation(row: Row) -> int:
    depth = 0
    for at, atom in enumerate(row):
        depth += (atom.head in ("(", "[", r"\{")) - (atom.head in (")", "]", r"\}"))
        # The colon of f: X \to Y.
        if depth <= 0 and (atom.head in v.RELATIONS or (atom.head == ":" and 0 < at <= 2)):
            return at
    return len(row)


def _targets(row: Row, known: Known) -> tuple[str, ...]:
    """The symbols, where the row is nothing but one symbol or a list of them."""
    if len(row) > 2 and (row[0].head, row[-1].head) in (("(", ")"), (r"\{", r"\}")):
        row = row[1:-1] if row[-1].bare else row
    names: list[str] = []
    for item in _items(row):
        if re.fullmatch(r"\\dots|\.*", spell(item)):
            continue
        name = _one_symbol(item, known)
        if name is None:
            return ()
        names.append(name)
    return tuple(dict.fromkeys(names))


def _items(row: Row) -> list[Row]:
    """The parts between commas, each without its arguments: `f(x, y), g` gives `f` and `g`."""
    items: list[list[Atom]] = [[]]
    depth = 0
    for atom in row:
        if depth:
            depth += (atom.head == "(") - (atom.head == ")")
            items[-1] += [] if depth else [Atom(")")]
        elif atom.head == "(" and items[-1]:
            depth = 1
        elif atom.head == ",":
            items.append([])
        elif atom.head not in (SPACE, BREAK):
            items[-1].append(atom)
    return [tuple(item[:-1] if item[-1:] == [Atom(")")] else item) for item in items]


def _one_symbol(row: Row, known: Known) -> str | None:
    terms = split_terms(row, known)
    if len(terms) == 1 and terms[0].is_symbol:
        return spell(row)
    return spell(row) if _is_acronym(terms) else None


def _is_acronym(terms: list[Term]) -> bool:
    """Three capitals standing alone, such as COP, are hardly ever a product."""
    plain = all(term.atoms[-1].bare for term in terms[:-1])
    letters = "".join(term.head for term in terms).removeprefix(r"\Delta")
    return plain and bool(re.fullmatch("[A-Z]{3,8}", letters))


def _relation_kind(targets: tuple[str, ...], right: Row) -> Kind:
    if not targets:
        return "relation"
    if not right:
        return "bound"
    return "setting" if _is_value(right) else "assignment"


def _is_value(row: Row) -> bool:
    """A number, with or without a unit."""
    row = _trim(row)
    ends = [at for at in range(1, min(len(row), 24) + 1) if _VALUE.fullmatch(spell(row[:at]))]
    if not ends:
        return False
    unit = _trim(row[ends[-1] :])
    return not unit or _is_unit(unit)


def _plain_kind(row: Row, targets: tuple[str, ...]) -> Kind:
    if _is_unit(row) and not (targets and len(spell(row)) == 1):
        return "unit"
    if targets:
        return "symbol" if len(targets) == 1 else "list"
    if _NUMBER.match(spell(row[:4])) and not any(map(_is_variable, row)):
        return "number"
    if not row or row[0].head == GROUP or not any(is_letter(a) or a.arguments for a in row):
        return "fragment"
    return "expression"


def _is_variable(atom: Atom) -> bool:
    return is_letter(atom) and atom.head not in (v.UPRIGHT, v.TEXT)


def _is_unit(row: Row) -> bool:
    """Names of units and their powers. In italics, one name alone is more likely a symbol."""
    if any(atom.sub for atom in row) or len(row) > 24:
        return False
    text = re.sub(r"\^\{[-\d./]+\}|\\cdot|\\frac", " ", " ".join(map(spell, _words(row))))
    text = re.sub(r"\^?\{?\\circ\}? ?[CF]?|\\%", " deg ", text)
    names = re.findall(r"[^\s/(){}\[\].]+", re.sub(r"\\mu ?", "", text))
    upright = any(atom.head in (v.UPRIGHT, v.TEXT, r"\%", GROUP) for atom in row)
    spelled_out = len(names) > 1 and any(len(name) > 1 for name in names)
    return bool(names) and all(name in v.UNITS for name in names) and (upright or spelled_out)


def _words(row: Row) -> list[Row]:
    words: list[list[Atom]] = [[]]
    for atom in row:
        if atom.head in (v.UPRIGHT, v.TEXT):
            words += [*map(list, _words(atom.arguments[0])), []]
        elif atom.head == SPACE or atom.sup:
            words[-1].append(replace(atom, sup=atom.sup if atom.head == GROUP else ()))
            words.append([])
        else:
            words[-1].append(atom)
    return [tuple(word) for word in words]
