"""Atoms written as LaTeX."""

import re

from glossator.notation.vocabulary import FUNCTIONS
from glossator.readers.pdf.atoms import Atom, Kind
from glossator.readers.pdf.signs import GREEK, LATEX

_COMMAND = re.compile(
    r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan|cot)h|cot|exp|log|ln|min|max|lim|det"
)
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_UNSAFE = re.compile(r"[\\{}$%#&_^~]")
_DOTS = re.compile(r"\. ?\. ?\.|(?:\\cdot ?){3}")
_SPACED = (Kind.RELATION, Kind.OPERATOR)


def write(atoms: list[Atom], script: bool = False) -> str:
    parts: list[str] = []
    for before, atom in zip([None, *atoms], atoms, strict=False):
        if before and not script and atom.gap:
            parts.append(_space(before, atom))
        elif parts and _ENDS_IN_COMMAND.search(parts[-1]) and atom.text[:1].isalnum():
            parts.append("" if atom.text in GREEK else " ")
        parts.append(_atom(atom, script))
    return _DOTS.sub(r"\\dots ", "".join(parts)).strip()


def _space(before: Atom, atom: Atom) -> str:
    if atom.gap > 0.9 and Kind.RELATION not in (before.kind, atom.kind):
        return r" \quad "
    words = Kind.PROSE in (before.kind, atom.kind)
    return r" \; " if words and before.kind not in _SPACED and atom.kind not in _SPACED else " "


def _atom(atom: Atom, script: bool) -> str:
    text = atom.latex or _nucleus(atom, script)
    for accent in atom.accents:
        text = f"{accent}{{{text}}}"
    if (atom.sub or atom.sup) and (not text or (atom.latex and atom.kind is Kind.PREFIX)):
        text = f"{{{text}}}"
    if atom.sub:
        text += f"_{{{write(atom.sub, script=True)}}}"
    if atom.sup:
        text += f"^{{{write(atom.sup, script=True)}}}"
    return text


def _nucleus(atom: Atom, script: bool) -> str:
    text, font = atom.text, atom.font
    if text == "°" and not script:
        return r"{}^{\circ}"
    if text in LATEX:
        return rf"\boldsymbol{{{LATEX[text]}}}" if font.bold and text in GREEK else LATEX[text]
    if not text or (text.isascii() and not any(map(str.isalpha, text))):
        return _UNSAFE.sub("", text)
    if not (text.isascii() and text.isalpha()) or (atom.kind is Kind.PROSE and not font.italic):
        return rf"\text{{{_UNSAFE.sub('', text)}}}"
    if font.alphabet:
        return f"{font.alphabet}{{{text}}}"
    if font.bold:
        return rf"\mathbf{{{text}}}"
    if text in FUNCTIONS and not script:
        return f"\\{text}" if _COMMAND.fullmatch(text) else rf"\mathrm{{{text}}}"
    return text if font.italic or len(text) == 1 else rf"\mathrm{{{text}}}"
