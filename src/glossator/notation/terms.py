"""Which atoms of a row make one symbol: `Re` and `\\Delta H` do, `mgh` does not."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from glossator.notation import vocabulary as v
from glossator.notation.names import spell
from glossator.notation.tree import SPACE, Atom, Row

Known = frozenset[str]
"""Canonical names that a paper defines. They settle whether `UA` is one symbol or two."""

_MAX_LETTERS = 12
_TYPED_FUNCTION = re.compile(r"(max|min|exp|log|ln|erfc?|(?:sin|cos|tan)h?)[(\[\\]")
# Italic letters that spell a word, such as Error, and not mgh or dudv.
_WORD = re.compile(r"(?!d.d)(?=.*[aeiou])[A-Za-z][a-z]{3,}")
_LABEL = re.compile(r"[A-Za-z,]{2,}|[0o*+\-]|(?:\\(?:prime|circ|dagger|infty))+|\(\w\)")


class Term(NamedTuple):
    """Atoms that are read together."""

    atoms: Row
    is_symbol: bool = False

    @property
    def head(self) -> str:
        return self.atoms[0].head


def split_terms(row: Row, known: Known) -> list[Term]:
    terms: list[Term] = []
    at = 0
    while at < len(row):
        if letters := _function_length(row, at):
            terms.append(Term((Atom(v.UPRIGHT, (row[at : at + letters],)),)))
            at += letters
            continue
        length = _symbol_length(row, at, known)
        if length == 1 and row[at].head == r"\Delta" and row[at].bare and at + 1 < len(row):
            length += _symbol_length(row, at + 1, known)
        if row[at].head != SPACE:
            terms.append(Term(row[at : at + max(length, 1)], length > 0))
        at += max(length, 1)
    return terms


def symbols_in(row: Row, known: Known) -> Iterator[str]:
    """Every symbol used, in order. Indices, units, `e^x` and the `d` of `dx` are none."""
    terms = split_terms(row, known)
    calculus = _has_differentials(terms)
    for at, term in enumerate(terms):
        last = term.atoms[-1]
        if _is_unit(terms, at) or (calculus and _is_differential(terms, at)):
            continue
        if term.is_symbol and not _is_exponential(term, known):
            if spell(term.atoms) in known or _LABEL.fullmatch(spell(last.sup)):
                yield spell(term.atoms)
            else:
                yield spell((*term.atoms[:-1], replace(last, sup=())))
                yield from symbols_in(last.sup, known) if spell(last.sup) != "T" else ()
        elif last.head not in (v.TEXT, v.UPRIGHT):
            for argument in _operands(last):
                yield from symbols_in(argument, known)
            if term.is_symbol or last.head in ")]":
                yield from symbols_in(last.sup, known) if spell(last.sup) != "T" else ()


def is_letter(atom: Atom) -> bool:
    if atom.head in v.ACCENTS or atom.head in v.FONTS:
        inner = atom.arguments[0]
        return len(inner) <= 3 and all(map(is_letter, inner))
    if atom.head in (v.UPRIGHT, v.TEXT):
        return _is_name(atom.arguments[0])
    return atom.head in v.LETTERS or atom.head == r"\Pr" or _is_latin(atom)


def _is_latin(atom: Atom) -> bool:
    return atom.head.isascii() and atom.head.isalpha()


def _is_name(row: Row) -> bool:
    """Upright letters that name a quantity, such as COP, as against words and functions."""
    word = spell(row)
    if word in v.FUNCTIONS or word in v.PROSE or not 0 < len(row) <= _MAX_LETTERS:
        return False
    return all(atom.bare and is_letter(atom) for atom in row)


def _function_length(row: Row, at: int) -> int:
    """`max(` typed without its backslash."""
    typed = _TYPED_FUNCTION.match("".join(atom.head[:1] for atom in row[at : at + 6]))
    return len(typed[1]) if typed and all(a.bare for a in row[at : at + len(typed[1]) - 1]) else 0


def _symbol_length(row: Row, at: int, known: Known) -> int:
    if not is_letter(row[at]):
        return 0
    end = at + 1
    while end < min(len(row), at + _MAX_LETTERS) and row[end - 1].bare and is_letter(row[end]):
        end += 1
    for stop in range(end, at + 1, -1):
        stem = spell((*row[at : stop - 1], replace(row[stop - 1], sub=(), sup=())))
        whole_run = stop == end and (at == 0 or not _is_latin(row[at - 1]) or not row[at - 1].bare)
        if stem in known or (whole_run and _WORD.fullmatch(stem)) or spell(row[at:stop]) in known:
            return stop - at
        if stem in v.NAMED_NUMBERS and (whole_run or stem in ("Re", "Pr", "Nu", "Sc")):
            return stop - at
    return 1


def _is_exponential(term: Term, known: Known) -> bool:
    last = term.atoms[-1]
    bare_e = spell((replace(last, sup=()),)) == "e" and len(term.atoms) == 1
    return bare_e and bool(last.sup) and spell(term.atoms) not in known and spell(last.sup) != "2"


def _is_unit(terms: list[Term], at: int) -> bool:
    """Upright letters after a number, as in `9.81\\,\\mathrm{m}/\\mathrm{s}`."""
    for term in terms[max(0, at - 8) : at + 1][::-1]:
        upright = term.head in (v.UPRIGHT, v.TEXT) and spell(term.atoms[0].arguments[0]) in v.UNITS
        if not upright and (term is terms[at] or term.head not in ("/", r"\cdot")):
            return term is not terms[at] and term.head.isdigit()
    return False


def _is_d(term: Term) -> bool:
    return spell((replace(term.atoms[0], sup=()),)) in ("d", "D") and len(term.atoms) == 1


def _has_differentials(terms: list[Term]) -> bool:
    starts = sum(_is_differential(terms, at) for at in range(len(terms)))
    return starts > 1 or any("int" in t.head or (t.head == v.UPRIGHT and _is_d(t)) for t in terms)


def _is_differential(terms: list[Term], at: int) -> bool:
    follows = at + 1 < len(terms) and terms[at + 1].is_symbol
    return follows and _is_d(terms[at]) and "d" in spell(terms[at].atoms)[:1]


def _operands(atom: Atom) -> tuple[Row, ...]:
    """The arguments, less the `d` above and below the line of a derivative."""
    if atom.head == v.FRACTION and all(row and _is_d(Term(row[:1])) for row in atom.arguments):
        return (
            atom.arguments if len(atom.arguments[1]) < 2 else tuple(r[1:] for r in atom.arguments)
        )
    if atom.head in (r"\overset", r"\underset", r"\stackrel"):  # The first is a label.
        return atom.arguments[1:]
    return () if is_letter(atom) else atom.arguments
