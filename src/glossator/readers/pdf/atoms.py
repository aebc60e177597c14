"""A line as atoms: words, numbers and signs, each with its subscript and superscript."""

import re
import unicodedata
from enum import Enum, auto

from msgspec import Struct

from glossator.document import JAPANESE
from glossator.notation.vocabulary import FUNCTIONS
from glossator.readers.pdf import signs
from glossator.readers.pdf.fonts import Font
from glossator.readers.pdf.lines import SCRIPT
from glossator.readers.pdf.page import Word


class Kind(Enum):
    PROSE = auto()
    NAME = auto()  # letters that are maths only where a formula takes them in
    SYMBOL = auto()
    NUMBER = auto()
    PREFIX = auto()  # a function, a sum, an integral
    OPERATOR = auto()
    RELATION = auto()
    OPEN = auto()
    CLOSE = auto()
    STOP = auto()  # punctuation


class Atom(Struct, eq=False):
    text: str
    kind: Kind
    font: Font
    x0: float
    x1: float
    gap: float
    """The space before it, in font sizes."""
    accents: tuple[str, ...] = ()
    latex: str = ""
    sub: list["Atom"] = []
    sup: list["Atom"] = []


_COMMON = """
a all an and any are as at be but by can cf do eg eq eqs et etc al fig for had has how ie if in is
it its let may new no non nor not of off on one or our out per pre see set so th the to two up use
via vs was we who why yet ad hoc de la
"""
COMMON = frozenset(_COMMON.split())
"""Short words that are no product of symbols, even in italics."""
_LATIN = "A-Za-zÀ-ÖØ-öø-İĲ-ȶḀ-ỿ"
_WIDE = f"{JAPANESE}\u3001-\u3007\u300a-\u303f\uff01-\uff1c\uff1e-\uff60"
_TOKEN = re.compile(rf"[{_LATIN}]+|\d+(?:\.\d+)?|[{_WIDE}]+|.", re.ASCII)
_LETTERS = re.compile(f"[{_LATIN}]")
WIDE = re.compile(f"[{_WIDE}]")
_PLAIN = re.compile(r"[A-Z]?[a-z]{2,}[a-z-]*[,.;:]?")
_KINDS = {
    character: kind
    for kind, characters in [
        (Kind.SYMBOL, signs.GREEK),
        (Kind.RELATION, signs.RELATIONS),
        (Kind.OPERATOR, signs.OPERATORS),
        (Kind.PREFIX, signs.PREFIXES),
        (Kind.NUMBER, signs.CONSTANTS),
        (Kind.OPEN, signs.OPENING),
        (Kind.CLOSE, signs.CLOSING),
        (Kind.STOP, ",.;:!-–"),
    ]
    for character in characters
}
_MAX_DEPTH = 3


def atoms_of(words: list[Word], size: float, y: float, depth: int = 0) -> list[Atom]:
    """`size` and `y` are those of the words that are no scripts."""
    atoms: list[Atom] = []
    edge, at = words[0].x0, 0
    while at < len(words):
        word = words[at]
        gap = max((word.x0 - edge) / size, 0.1) if word.spaced else 0.0
        if word.y != y and depth < _MAX_DEPTH and _is_script(word, size, y, depth):
            at, edge = _add_scripts(atoms, words, at, size, y, depth)
            continue
        at, edge = at + 1, word.x1
        alone = at == len(words) or words[at].spaced
        if alone and gap and _is_plain(word):
            if atoms and _is_latin_prose(atoms[-1]) and _extends(atoms[-1], word.font):
                atoms[-1].text += " " + word.text
                atoms[-1].x1 = edge
            else:
                atoms.append(Atom(word.text, Kind.PROSE, word.font, word.x0, edge, gap))
        else:
            _add_word(atoms, word, gap)
    return atoms


def _is_script(word: Word, size: float, y: float, depth: int) -> bool:
    """Within a script the type may get no smaller, so the height alone tells."""
    offset = abs(word.y - y) / size
    return offset > 0.06 if word.size < SCRIPT * size else depth > 0 and offset > 0.12


def _is_plain(word: Word) -> bool:
    """Most words are plainly prose, and need no closer look."""
    text = word.text
    if len(text) < 4 and text not in COMMON:
        return False
    return not word.font.italic and text not in FUNCTIONS and bool(_PLAIN.fullmatch(text))


def _is_latin_prose(atom: Atom) -> bool:
    return atom.kind is Kind.PROSE and atom.text.isascii()


def _extends(atom: Atom, font: Font) -> bool:
    same = atom.font is font or atom.font.style == font.style
    return same and not (atom.sub or atom.sup or atom.accents)


def _add_word(atoms: list[Atom], word: Word, gap: float) -> None:
    if word.latex or word.accents:
        kind = Kind.PREFIX if word.text in signs.PREFIXES and word.text != "√" else Kind.SYMBOL
        atoms.append(
            Atom(word.text, kind, word.font, word.x0, word.x1, gap, word.accents, word.latex)
        )
        return
    step = (word.x1 - word.x0) / len(word.text)
    for match in _TOKEN.finditer(word.text):
        text, x0, x1 = match[0], word.x0 + step * match.start(), word.x0 + step * match.end()
        if text in ("″", "‴") and not atoms:
            atoms += [Atom("′", Kind.NUMBER, word.font, x0, x1, 0)] * signs.PRIMES[text]
            continue
        atom = Atom(text, _kind(text, word.font), word.font, x0, x1, gap)
        if not (atoms and _merge(atoms, atom)):
            atoms.append(atom)
        gap = 0.0


def _kind(text: str, font: Font) -> Kind:
    if text in _KINDS:
        return _KINDS[text]
    if _LETTERS.match(text):
        return Kind.SYMBOL if font.maths and (font.italic or font.alphabet) else Kind.NAME
    return Kind.NUMBER if text.isascii() and text[0].isdigit() else Kind.PROSE


def _merge(atoms: list[Atom], atom: Atom) -> bool:
    """Add to the last atom what only a change of font or a ready-made character set apart."""
    last, text = atoms[-1], atom.text
    if last.text in ("′", "'"):  # raised already
        return False
    if text in signs.PRIMES or (text == "'" and (last.font.maths or _is_letter(last))):
        last.sup += [Atom("′", Kind.NUMBER, atom.font, atom.x0, atom.x1, 0)] * signs.PRIMES.get(
            text, 1
        )
    elif atom.gap:
        return False
    elif not text.isascii() and (form := unicodedata.decomposition(text[0]))[:3] == "<su":
        atom.text = unicodedata.normalize("NFKC", text)
        atom.kind = _kind(atom.text, atom.font)
        (last.sub if form.startswith("<sub>") else last.sup).append(atom)
    elif (
        atom.kind is last.kind
        and atom.kind in (Kind.NAME, Kind.NUMBER)
        and _extends(last, atom.font)
    ):
        if not (text[0].isalnum() and last.text[0].isalnum()):
            return False
        last.text += text
    elif text.isdigit() and last.text == "." and not last.gap and _ends_in_digits(atoms[-2:-1]):
        atoms.pop()
        atoms[-1].text += "." + text
    else:
        return False
    atoms[-1].x1 = atom.x1
    return True


def _is_letter(atom: Atom) -> bool:
    return atom.font.italic and len(atom.text) == 1


def _ends_in_digits(atoms: list[Atom]) -> bool:
    return any(atom.text.isdigit() and not (atom.sub or atom.sup) for atom in atoms)


def _add_scripts(
    atoms: list[Atom], words: list[Word], start: int, size: float, y: float, depth: int
) -> tuple[int, float]:
    """Give the small words from `start` on to the last atom. Returns where they end."""
    end, edge = start + 1, words[start].x1
    first = words[start]
    while end < len(words):
        word = words[end]
        same_script = abs(word.y - first.y) < 0.02 * size or word.size < SCRIPT * first.size
        if word.x0 - edge > 0.5 * size or not (same_script or _is_script(word, size, y, depth)):
            break
        end, edge = end + 1, max(edge, word.x1)
    if not atoms or first.x0 - atoms[-1].x1 > 0.3 * size:
        atoms.append(Atom("", Kind.NAME, first.font, first.x0, edge, 0.3 * first.spaced))
    base = atoms[-1]
    lower, upper = _levels(words[start:end], y - 0.1 * size)
    for script, level in ((base.sub, lower), (base.sup, upper)):
        if level:
            script += atoms_of(level, level[0].size, level[0].y, depth + 1)
    base.x1 = edge
    return end, edge


def _levels(words: list[Word], divide: float) -> tuple[list[Word], list[Word]]:
    """Subscript and superscript. A script's own scripts go with the nearer of the two."""
    size = max(word.size for word in words)
    heights = {word.y for word in words if word.size >= SCRIPT * size}
    lower: list[Word] = []
    upper: list[Word] = []
    for word in words:
        height = min(heights, key=lambda other: abs(other - word.y))
        (lower if height > divide else upper).append(word)
    return lower, upper
