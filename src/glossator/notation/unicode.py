"""Maths as plain Unicode, for a terminal or a spreadsheet."""

import re
import unicodedata
from functools import cache

from glossator.document import find_maths, strip_dollars
from glossator.notation import vocabulary as v
from glossator.notation.tree import BREAK, GROUP, SPACE, Atom, Row, parse

_LOWERED = dict(
    zip("0123456789+-()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_RAISED = dict(zip("0123456789+-()inT′∘*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀ′°*", strict=True))
_CHARACTERS = v.LETTERS | v.SIGNS | {GROUP: "", BREAK: SPACE}


def to_unicode(latex: str) -> str:
    r"""`\dot{m}_{in}` is `ṁᵢₙ`. Scripts that Unicode lacks keep their mark, as in `T_w`."""
    return unicodedata.normalize("NFC", " ".join(_show(parse(latex)).split()))


def text_to_unicode(text: str) -> str:
    """Text with each `$...$` shown as Unicode."""
    for start, end in reversed(find_maths(text)):
        text = text[:start] + to_unicode(strip_dollars(text[start:end])) + text[end:]
    return text


def _show(row: Row) -> str:
    return "".join(
        _nucleus(atom) + _script("_", atom.sub, _LOWERED) + _script("^", atom.sup, _RAISED)
        for atom in row
    )


def _script(mark: str, row: Row, small: dict[str, str]) -> str:
    text = _show(row).replace(" ", "")
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return mark + (text if re.fullmatch(r".|[\w,]+", text) else f"({text})")


def _nucleus(atom: Atom) -> str:
    shown = [_show(argument) for argument in atom.arguments]
    if atom.head in v.ACCENTS:
        return shown[0] + v.ACCENTS[atom.head]
    if atom.head in v.FONTS:
        return "".join(_styled(character, v.FONTS[atom.head]) for character in shown[0])
    if atom.head == v.FRACTION:
        return "/".join(map(_bracketed, shown))
    if atom.head == r"\sqrt":
        return "√" + _bracketed(shown[0])
    if atom.head in v.RELATIONS:
        return f" {v.RELATIONS[atom.head]} "
    return "".join(shown) if shown else _character(atom.head)


def _bracketed(text: str) -> str:
    return f"({text})" if re.search(r"[ +\-/·]", text) else text


@cache
def _character(head: str) -> str:
    if head in _CHARACTERS or not head.startswith("\\"):
        return _CHARACTERS.get(head, head)
    from pylatexenc.latex2text import get_default_latex_context_db

    shown = getattr(get_default_latex_context_db().get_macro_spec(head[1:]), "simplify_repl", None)
    # Other entries of the table are formats for a command's arguments.
    return shown if isinstance(shown, str) and len(shown) == 1 else head[1:]


def _styled(character: str, style: str) -> str:
    letter = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(character, ""))
    # The commonest script and double-struck letters were in Unicode before their alphabets.
    for name in (f"MATHEMATICAL {style} {letter}", f"{style} {letter}"):
        try:
            return unicodedata.lookup(name)
        except KeyError:
            continue
    return character
