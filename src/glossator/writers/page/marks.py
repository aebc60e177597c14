"""Finds the symbols in a formula's MathML, so that each can be pointed at."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from glossator.notation import canonical, read_formula
from glossator.notation.terms import Known, symbols_in
from glossator.notation.tree import parse
from glossator.writers.page.typesetting import ACCENTS, LARGE_OPERATORS, SCRIPTED

_LONGEST_NAME = 16
_NOT_ROWS = frozenset({*SCRIPTED, "mfrac", "mroot", "mtable", "mtr"})
_SCRIPT_MARKS = {"msub": "_", "msup": "^", "msubsup": "_^"}
_SPECIAL = re.compile(r"[%$&#_{}]")
_BOLD_SCRIPT = re.compile(r"[_^]\{\\(?:mathbf|boldsymbol).*")
_canonical = lru_cache(maxsize=50_000)(canonical)


class _Found(NamedTuple):
    name: str
    parent: Element
    elements: list[Element]


def find_symbols(math: Element, latex: str, known: Known) -> Iterator[tuple[str, Element]]:
    """Each symbol's name and element. A symbol of several letters is given an element here."""
    formula = read_formula(latex, known)
    names = frozenset(formula.symbols) | ({formula.left} & known)
    if not names:
        return
    found = list(_search(math, names, known))
    if len(found) > len(names):
        found = _real(found, list(symbols_in(parse(latex), known | names)))
    for name, parent, elements in found:
        yield name, _as_one(parent, elements)


def _real(found: list[_Found], read: list[str]) -> list[_Found]:
    """In `dp/dz = f/d` only the last d is a symbol: line up with what the notation reads."""
    names = [one.name for one in found]
    doubtful = (Counter(names) - Counter(read)).keys() & set(read)
    if not doubtful:
        return found
    blocks = SequenceMatcher(None, names, read, autojunk=False).get_matching_blocks()
    matched = {at for start, _, size in blocks for at in range(start, start + size)}
    return [one for at, one in enumerate(found) if one.name not in doubtful or at in matched]


def _search(parent: Element, names: Known, known: Known) -> Iterator[_Found]:
    children, at = list(parent), 0
    if parent.tag in SCRIPTED and children:
        if children[0].text in LARGE_OPERATORS:
            names |= known  # Limits are not among a formula's symbols, but N is still N.
        elif parent.tag in _SCRIPT_MARKS and parent.tag != "msup":
            del children[1:2]  # An index or a label.
    longest = 1 if parent.tag in _NOT_ROWS else _LONGEST_NAME
    while at < len(children):
        name, length = _longest_name(children[at : at + longest], names)
        last = children[at + length - 1]
        if name is None or (length == 1 and _is_wrapper(last)):
            yield from _search(last, names, known)
        else:
            yield _Found(name, parent, children[at : at + length])
            if last.tag in ("msup", "msubsup") and not name.endswith(_power(last)):
                yield from _search_power(last, names, known)
        at += length


def _is_wrapper(element: Element) -> bool:
    return element.tag in ("mtable", "mtr", "mtd") or (element.tag == "mrow" and len(element) == 1)


def _power(element: Element) -> str:
    return _canonical(f"^{{{_spell(element[-1])}}}")


def _search_power(element: Element, names: Known, known: Known) -> Iterator[_Found]:
    power = Element("mrow")
    power.append(element[-1])
    element[-1] = power
    return _search(power, names, known)


def _longest_name(elements: list[Element], names: Known) -> tuple[str | None, int]:
    """The name that these elements start with, with or without its power, and its length."""
    best: tuple[str | None, int] = None, 1
    start = ""
    for length, element in enumerate(elements, 1):
        whole = _spell(element)
        if not whole.strip():
            break
        for spelling in dict.fromkeys((_spell(element, power=False), whole)):
            spelled = _canonical(start + spelling)
            for name in (_BOLD_SCRIPT.sub(_unbolded, spelled), spelled):
                best = (name, length) if name in names else best
        start += whole
        if not _starts_a_name(_canonical(start), names):
            break
    return best


def _unbolded(scripts: re.Match[str]) -> str:
    r"""`\mathbf{T_a}` is named `\mathbf{T}_{a}`, although both of its letters are set in bold."""
    return _canonical(re.sub(r"\\mathbf|\\boldsymbol", "", scripts[0]))


def _starts_a_name(start: str, names: Known) -> bool:
    return any(name.startswith(start) and name != start for name in names)


def _spell(element: Element, power: bool = True) -> str:
    """LaTeX again, as far as a symbol's name needs it."""
    if element.text:
        return _SPECIAL.sub(r"\\\g<0>", element.text) + " "
    parts = [_spell(child) for child in element]
    if marks := _SCRIPT_MARKS.get(element.tag):
        scripts = zip(marks if power else marks.rstrip("^"), parts[1:], strict=False)
        return "".join(parts[:1]) + "".join(f"{mark}{{{script}}}" for mark, script in scripts)
    if len(parts) == 2 and element.tag == "mover" and element[1].text in ACCENTS:
        return f"{ACCENTS[element[1].text]}{{{parts[0]}}}"
    if len(parts) == 2 and element.tag == "munder" and element[1].text == "―":
        return rf"\underline{{{parts[0]}}}"
    if element.tag in ("mfrac", "msqrt"):
        return f"\\{element.tag[1:]}" + "".join(f"{{{part}}}" for part in parts)
    return "".join(parts)


def _as_one(parent: Element, elements: list[Element]) -> Element:
    if len(elements) == 1:
        return elements[0]
    row = Element("mrow")
    row.extend(elements)
    start = list(parent).index(elements[0])
    parent[start : start + len(elements)] = [row]
    return row
