"""Canonical LaTeX: one spelling for all the ways to type a symbol."""

import re

from glossator.notation import vocabulary as v
from glossator.notation.tree import GROUP, SPACE, Atom, Row, parse

_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")


def canonical(latex: str) -> str:
    r"""`c_p`, `c_{\rm p}` and `cₚ` are all `c_{p}`."""
    return spell(parse(latex))


def spell(row: Row) -> str:
    parts: list[str] = []
    for part in filter(None, map(_spell_atom, row)):
        if (
            parts
            and len(parts[-1]) > 1
            and part[0].isalpha()
            and _ENDS_IN_COMMAND.search(parts[-1][-20:])
        ):
            parts.append(" ")
        parts.append(part)
    return "".join(parts)


def _spell_atom(atom: Atom) -> str:
    if atom.bare:
        return _nucleus(atom)
    sub, sup = spell(atom.sub), spell(atom.sup)
    return _nucleus(atom) + (f"_{{{sub}}}" if sub else "") + (f"^{{{sup}}}" if sup else "")


def _nucleus(atom: Atom) -> str:
    if atom.head in (SPACE, GROUP, "\\"):
        return ""
    if atom.head in (v.UPRIGHT, v.TEXT):
        return spell(atom.arguments[0])
    if atom.head[1:] in v.FUNCTIONS or atom.head == r"\Pr":
        return atom.head[1:]  # T_{\max} is T_{max}
    arguments = "".join(f"{{{spell(argument)}}}" for argument in atom.arguments)
    if atom.head == r"\mathbf" and arguments[1:-1] in v.LETTERS:
        return r"\boldsymbol" + arguments  # \mathbf leaves Greek as it is
    return atom.head + arguments
