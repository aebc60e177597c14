"""Unicode characters as LaTeX maths."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from pylatexenc.latexencode import get_builtin_uni2latex_dict

GREEK = "Α-Ωα-ωϑϕϖϰϱϵµ∆"
"""The inside of a character class. The micro and increment signs are typed for μ and Δ."""

ACCENTS = {
    mark: command
    for command, marks in {
        r"\dot": "\u0307˙.·⋅•",
        r"\ddot": "\u0308¨",
        r"\bar": "\u0304\u0305¯‾ˉ-−–—―_\u0332",
        r"\hat": "\u0302^ˆ∧⌢",
        r"\tilde": "\u0303~˜∼",
        r"\vec": "\u20d7\u20d1→⇀",
        r"\check": "\u030cˇ",
        r"\breve": "\u0306˘",
        r"\acute": "\u0301´",
        r"\overbrace": "⏞︷",
    }.items()
    for mark in marks
}

_FUNCTIONS = re.compile(
    "(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan|cot)h|cot|sec|csc|exp|ln|log|lim|max|min|sup|inf|det"
)
# Where pylatexenc's table has no entry, or one that works in text only.
_COMMANDS = {
    **{mark: "\\" + mark for mark in "#$%&_{}"},
    **dict.fromkeys("−–—‐‑‒", "-"),
    **dict.fromkeys("\u2061\u2062\u2063\u2064\u200b\u200c\u200d\u2060\ufeff\xad", ""),
    **dict.fromkeys("·⋅∙•", r"\cdot"),
    **dict.fromkeys("′’ʹ´", "'"),
    **dict.fromkeys("~∼", r"\sim"),
    **dict.fromkeys("°˚º", r"{}^{\circ}"),
    **{"\\": r"\backslash", "^": r"\wedge", "×": r"\times", "÷": r"\div", "±": r"\pm"},
    **{"″": "''", "‴": "'''", '"': "''", "∗": "*", "∣": "|", "‖": r"\|", "∕": "/", "⁄": "/"},
    **{"→": r"\to", "←": r"\leftarrow", "↑": r"\uparrow", "↓": r"\downarrow", "…": r"\ldots"},
    **{"⟨": r"\langle", "⟩": r"\rangle", "\u2329": r"\langle", "\u232a": r"\rangle"},
    **{"〈": r"\langle", "〉": r"\rangle", "†": r"\dagger", "¬": r"\neg", "≔": ":="},
    **{"µ": "μ", "∆": "Δ", "\u2126": "Ω", "ℎ": "h", "ħ": r"\hbar", "ℓ": r"\ell", "ⅆ": "d"},
    **dict.fromkeys("∯∰", r"\oint"),
    **{"ⅇ": "e", "ⅈ": "i", "∅": r"\emptyset", "½": r"\frac{1}{2}", "ɛ": "ε", "ɸ": "ϕ"},
}
_ALPHABETS = {
    "SCRIPT": r"\mathcal",
    "DOUBLE-STRUCK": r"\mathbb",
    "FRAKTUR": r"\mathfrak",
    "BOLD ITALIC": r"\boldsymbol",
    "BOLD": r"\mathbf",
}
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_PIECE = re.compile(r"[A-Za-z]{2,}(?![\u0300-\u036f\u20d7])|.[\u0300-\u036f\u20d7]*", re.DOTALL)


def join(parts: Iterable[str]) -> str:
    """Pieces of LaTeX end to end, with a space where a command would swallow a letter."""
    joined = [""]
    for part in filter(None, parts):
        if part[0].isalpha() and _ENDS_IN_COMMAND.search(joined[-1][-30:]):
            joined.append(" ")
        joined.append(part)
    return "".join(joined)


def to_latex(text: str, names: bool = False) -> str:
    """With `names`, several letters in a row are one name and not a product."""
    return join(
        _letters(piece, names) if piece.isalpha() and piece[1:] else _character(piece)
        for piece in _PIECE.findall(text)
    )


def to_text(text: str) -> str:
    """Words that stand inside maths."""
    escaped = re.sub(r"[#$%&_{}]", r"\\\g<0>", re.sub(r"[\\^~\s]+", " ", text))
    return rf"\text{{{escaped}}}"


def _letters(letters: str, names: bool) -> str:
    if _FUNCTIONS.fullmatch(letters):
        return rf"\mathrm{{{letters}}}" if names else "\\" + letters
    return rf"\mathrm{{{letters}}}" if names else letters


@cache
def _character(character: str) -> str:
    if character in _COMMANDS:
        return _COMMANDS[character]
    if character.isspace():
        return " "
    if character.isascii() or re.fullmatch(f"[{GREEK}]", character):
        return character
    base, *marks = list(unicodedata.normalize("NFD", character))
    if marks and marks[-1] in ACCENTS:
        return f"{ACCENTS[marks[-1]]}{{{to_latex(base + ''.join(marks[:-1]))}}}"
    if len(character) > 1 or (not marks and base != character):
        return _character(base)
    return _in_alphabet(character) or _sign(character)


def _in_alphabet(character: str) -> str | None:
    form = unicodedata.decomposition(character).partition(" ")[0]
    plain = unicodedata.normalize("NFKC", character)
    if form in ("<sub>", "<super>"):
        return f"{'_' if form == '<sub>' else '^'}{{{to_latex(plain)}}}"
    if form not in ("<font>", "<wide>"):
        return None
    name = unicodedata.name(character)
    command = next((_ALPHABETS[style] for style in _ALPHABETS if style in name), None)
    return f"{command}{{{to_latex(plain)}}}" if command else to_latex(plain)


def _sign(character: str) -> str:
    known = get_builtin_uni2latex_dict().get(ord(character), "")
    command = re.fullmatch(r"\\ensuremath\{(.+)\}", known)
    return command[1] if command else to_text(character)
