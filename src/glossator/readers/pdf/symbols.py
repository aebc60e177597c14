"""Which letters are symbols, where the font alone does not say: emphasis and units are none."""

import re
import unicodedata

from msgspec.structs import replace

from glossator.notation.vocabulary import FUNCTIONS, NAMED_NUMBERS, UNITS
from glossator.readers.pdf.atoms import COMMON, Atom, Kind, atoms_of
from glossator.readers.pdf.fonts import Font
from glossator.readers.pdf.page import Line
from glossator.readers.pdf.signs import ACCENTS

_FORMULA = re.compile(r"(?:[A-Z][a-z]?){2,}|[A-Z][a-z]|[BCFHKNOSU]")
_COUNT = re.compile(r"[2-9]|[1-9]\d+|\d*\.\d+|[xy]")
_WORD = re.compile(r"[^\W\d]{4,}|[A-Za-z][aeiou][a-z]")
_WHERE = re.compile(r"(?:[Hh]ere|\band|,)$")
_VERB = re.compile(r"(?:is (?:the|an?)|denotes|represents)\b")
_AFTER_SYMBOL = ("be", "is", "and", "a", "an", "the", "denotes", ",")
_SIGNS = (Kind.RELATION, Kind.OPERATOR)
_NOTHING = Atom("", Kind.PROSE, Font(""), 0, 0, 1)


def read_line(line: Line) -> list[Atom]:
    """The atoms of a line, each of its final kind."""
    words = line.words
    if line.bold:
        words = [replace(word, font=word.font._replace(bold=False)) for word in words]
    atoms = atoms_of(words, line.size, line.y)
    padded = [_NOTHING, _NOTHING, *atoms, _NOTHING, _NOTHING]
    for at, atom in enumerate(atoms):
        if atom.kind is Kind.NAME:
            atom.kind = _kind_of_name(atom, padded[at : at + 5])
        elif atom.kind is Kind.SYMBOL and _is_unit_sign(atom, padded[at + 1], padded[at + 3]):
            atom.kind = Kind.PROSE
        elif atom.text in ("-", "–") and atom.gap and padded[at + 3].gap:
            atom.kind = Kind.OPERATOR
    return _raise_marks(atoms) if "*" in line.text or "’" in line.text else atoms


def _raise_marks(atoms: list[Atom]) -> list[Atom]:
    """An asterisk or an apostrophe that is typed after a symbol is its superscript."""
    kept: list[Atom] = []
    for atom, after in zip(atoms, [*atoms[1:], _NOTHING], strict=True):
        ends = after.gap or after.kind in (Kind.STOP, Kind.CLOSE)
        follows_symbol = not atom.gap and kept and kept[-1].kind is Kind.SYMBOL
        quoted = len(kept) > 1 and kept[-2].text == "‘"
        if atom.text in ("*", "’") and follows_symbol and ends and not quoted:
            kept[-1].sup.append(atom)
        else:
            kept.append(atom)
    return kept


def script_text(atoms: list[Atom]) -> str:
    return "".join(atom.text for atom in atoms)


def _is_unit_sign(atom: Atom, before: Atom, after: Atom) -> bool:
    if atom.text == "μ":
        tight = not after.gap and not atom.sub and after.kind is not Kind.SYMBOL
        return tight and after.text in UNITS and not after.font.italic
    ohms = (before.kind is Kind.NUMBER and atom.gap) or (before.text in ("k", "M") and not atom.gap)
    return atom.text == "Ω" and bool(ohms) and not atom.sub


def _kind_of_name(atom: Atom, around: list[Atom]) -> Kind:
    text, before, after = atom.text, around[1], around[3]
    if not text:
        return Kind.PROSE
    if text in FUNCTIONS and not atom.font.italic:
        return Kind.PREFIX
    if _takes_accent(atom) or _has_index(atom, before, after):
        return Kind.SYMBOL
    if atom.font.italic and _is_italic_symbol(atom, around):
        return Kind.SYMBOL
    if atom.font.bold and len(text) == 1 and _is_vector(atom, around):
        return Kind.SYMBOL
    if (len(text) == 1 or text in NAMED_NUMBERS) and _is_being_defined(before, after):
        return Kind.SYMBOL
    if (text.lower() in COMMON and len(text) > 1) or text == "a":
        return Kind.PROSE
    if text[1:].islower() and atom.gap and after.gap and after.kind is Kind.PROSE and after.text:
        return Kind.PROSE
    beside_sign = after.kind is Kind.RELATION or before.kind in _SIGNS
    return Kind.NAME if len(text) < 4 or (beside_sign and text.isupper()) else Kind.PROSE


def _is_being_defined(before: Atom, after: Atom) -> bool:
    """Some authors type their symbols upright, as in "where T is"."""
    return after.text == "=" or bool(_VERB.match(after.text) and _WHERE.search(before.text[-6:]))


def _takes_accent(atom: Atom) -> bool:
    """A ready-made letter such as ṁ, standing alone."""
    if len(atom.text) != 1 or atom.text.isascii():
        return False
    letter, *marks = list(unicodedata.normalize("NFD", atom.text))
    if len(marks) != 1 or marks[0] not in "\u0307\u0304\u0302\u0303":
        return False
    atom.text, atom.accents = letter, (ACCENTS[marks[0]],)
    return True


def _has_index(atom: Atom, before: Atom, after: Atom) -> bool:
    if not atom.sub or len(atom.text) > 8:
        return False
    if atom.font.italic or atom.font.bold:
        return True
    in_compound = (not after.gap and after.text[:1].isupper()) or (not atom.gap and before.sub)
    counted = _FORMULA.fullmatch(atom.text) and _COUNT.fullmatch(script_text(atom.sub))
    return not (in_compound or counted)


def _is_italic_symbol(atom: Atom, around: list[Atom]) -> bool:
    text, before, after = atom.text, around[1], around[3]
    if before.text in ("’", "'") and not atom.gap:
        return False
    if after.text == "-" and _is_italic_word(around[4]) and text in "Ee":
        return False
    if after.kind is Kind.RELATION or before.kind is Kind.RELATION:
        return len(text) < 7 and (len(text) == 1 or text not in COMMON)
    if _is_abbreviated(around) or (
        before.kind is Kind.NUMBER and atom.gap > 0.2 and len(text) > 1 and text in UNITS
    ):
        return False
    emphasised = _is_italic_word(before if before.kind is not Kind.STOP else around[0]) or (
        _is_italic_word(after if after.kind is not Kind.STOP else around[4])
    )
    if len(text) == 1:
        return not (emphasised and text in "aAI") or after.text in _AFTER_SYMBOL
    if emphasised or text.lower() in COMMON or (len(text) == 3 and _is_italic_word(atom)):
        return False
    return len(text) < 4 or (
        len(text) < 6 and (text.isupper() or Kind.OPERATOR in (before.kind, after.kind))
    )


def _is_abbreviated(around: list[Atom]) -> bool:
    """The letters of e.g., and the genus of E. coli."""
    earlier, before, atom, after, later = around
    if before.text == "." and not atom.gap and len(earlier.text) == 1:
        return True
    if after.text != "." or not later.text[:1].isalpha():
        return False
    return not later.gap or (later.font.italic and later.text.islower() and len(later.text) > 3)


def _is_italic_word(atom: Atom) -> bool:
    if not atom.font.italic or atom.font.maths or atom.sub:
        return False
    return bool(_WORD.fullmatch(atom.text)) or (len(atom.text) > 1 and atom.text.lower() in COMMON)


def _is_vector(atom: Atom, around: list[Atom]) -> bool:
    """A bold letter, unless it is in a bold phrase or labels a figure's panel."""
    before, after = around[1], around[3]
    panel = (
        before.text == "("
        and after.text in (")", ",", "–")
        and (before.gap or around[0] is _NOTHING)
    )
    numbered = before.font.bold and (before.kind is Kind.NUMBER or before.text in ("(", ",", "–"))
    phrase = any(len(other.text) > 2 and other.font.bold for other in (before, after))
    return not (panel or numbered or phrase)
