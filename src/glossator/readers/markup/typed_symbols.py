"""Which words of styled text are symbols, and which are emphasis, names, units or chemistry."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from glossator.readers.markup.characters import GREEK, to_latex

SUB, SUP, CODE, MATHS = "\x01", "\x02", "\x03", "\ufffc"


class Line(NamedTuple):
    """Three strings of one length."""

    text: str
    shape: str
    """The text, with SUB, SUP or CODE for each character of that kind."""
    fonts: str
    """For each character, `i` if it is italic and on the baseline, else a space."""


_MATHS_LETTER = f"{GREEK}ℎℏℓ\U0001d400-\U0001d7cb"
_LETTER = f"A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f\u20d7∂{_MATHS_LETTER}"
_WORD = re.compile(
    rf"(?P<sure>{MATHS}[{SUB}{SUP}´]+(?<!´(?=[a-z]))|\[[{_LETTER}][{_LETTER}{SUB}{SUP}]{{0,8}}\]{SUB}+)"
    rf"|[{_LETTER}](?:[{SUB}{SUP}′″]|(?<![A-Za-z]{{2}})['’´](?![a-z])"
    rf"|(?!(?<=[{SUB}{SUP}])(?:of|is|in|vs|and|[a-z]{{4}}))[{_LETTER}])*"
)
_HAS_MATHS_LETTER = re.compile(f"[{_MATHS_LETTER}\u0307ṁṅẋẏẆẇĖ]")
_SHORT_WORDS = re.compile(
    "a[lmnst]|b[ey]|d[eo]|e[gtx]|go|he|i[efinstv]|m[ey]|no|o[fnr]|so|to|u[ps]|v[is]|we|ca|cf|ph|th",
    re.IGNORECASE,
)
_ELEMENT = (
    "A[cglmrstu]|B[aeir]?|C[adelorsu]?|Dy|E[ru]|F[e]?|G[ade]|H[efgo]?|I[nr]?|Kr?|L[aiu]|M[gno]"
    "|N[abdeip]?|Os?|P[bdmortu]?|R[bhu]|S[bceimnr]?|T[abehilm]|U|V|W|Xe|Yb?|Z[nr]"
    r"|D|Ph|Et|Me|Bu|M(?=_\d+_[BCNO])"  # deuterium, organic groups, and any metal
)
_AMOUNT = r"_(?:[2-9]|[1-9]\d|\d?\.\d+|[\d.]*[-−–+]?[xyzδ]|\(?(?:aq|[sgl])\))_"
_COMPOUND = re.compile(rf"[mnpt]?(?:(?:{_ELEMENT})(?:{_AMOUNT})?(?:\^[\d•·]*[-−–+]\^)?){{2,}}")
_GAS = re.compile(
    r"(?:[HNOF]|Cl|Br)_2_|O_3_|C_60_|(?:M[gno]|C[aoru]|Fe|Ni|Al|Si|Ti|Z[nr]|Li|Na)_[\d.]+_"
)
_GREEK_UNIT = re.compile(r"[µμ](?:[mgslLMSAVWFJNTΩ]|mol|Pa|Ci)|[kMm]Ω|Ω(?:c?m)")
_UNIT = re.compile("[cmnk]m|[km]g|k[JW]|[kMG]?(?:Pa|Hz)|m[LMl]|n[MN]")
_ENDS_IN_AMOUNT = re.compile(rf"[\d{SUP}] (?:[A-Za-zμ/(.·{SUP}]*[/(.·])?$")
_LOCANT = re.compile(
    r"(?:,[A-Z]′?)*[-‐–]\(?[A-Za-z]*"
    r"(?:yl|[aeiy]ne|ol|ose|ase|ate|ide|[aio]mi[nd]|oxy|oro|itro|[A-Z]\w)"
)
_FIGURE = re.compile(r"(?:Fig(?:ure)?s?\.?|Table|Scheme) ?S?\d+ ?\(?$")
_INTRODUCED = re.compile(r"(?:\b[Ww]here,?|\b[Hh]ere,?|\band|[,;]) $|^\s*$")
_EXPLAINED = re.compile(
    r" (?:is (?:the|an?)|denotes|represents|stands for) "
    r"|(?:, \w)*,?(?: and \w)? (?:are the|denote|represent) "
)
_OPENS_ENTRY = re.compile(r"(?:\b[Ww]here[,:]? |^\s*)$")
_ENTRY_WORDS = re.compile(r"\s*=\s+(?!const|sqrt|(?:sin|cos|tan)h)[A-Za-z][a-z]{3}")
_FURTHEST = 40  # How far an italic phrase is followed to either side of a word.


def find(line: Line) -> Iterator[tuple[int, int]]:
    for word in _WORD.finditer(line.shape):
        start, end = word.span()
        if word["sure"] or _is_symbol(line, start, end):
            yield start, end
        elif word[0][1:] == "th" and line.fonts[start:end] == "i  ":
            yield start, start + 1


def base_as_latex(text: str) -> str:
    """`Re` and `COP` are names, but `dt` and `kT` are products."""
    parts = re.split(r"((?<![A-Za-z])(?:[A-Z][A-Za-z]+|(?!exp|log|sin|cos|tan)[a-z]{3,}))", text)
    return "".join(to_latex(part, names=bool(index % 2)) for index, part in enumerate(parts))


def _is_symbol(line: Line, start: int, end: int) -> bool:
    shape = line.shape[start:end]
    italic = "i" in line.fonts[start:end]
    if not italic and len(shape) > 2 and shape.isascii() and shape.isalpha():
        return False
    before, after = line.shape[max(0, start - 14) : start], line.shape[end : end + 40]
    letters = re.sub(f"[{SUB}{SUP}′″'’´\u0300-\u036f]", "", shape)
    if SUB in shape:
        return _is_subscripted_symbol(line, start, end, italic)
    if _GREEK_UNIT.fullmatch(letters) and (not italic or re.search(r"[\d/] ?$", before)):
        return False
    if (letters in ("g", "h", "s") and _ENDS_IN_AMOUNT.search(before)) or _UNIT.fullmatch(letters):
        return False
    if _LOCANT.match(after) or re.match(r"\d\d", after):
        return False
    if _HAS_MATHS_LETTER.search(letters):
        return _is_greek_symbol(letters, italic, before, after)
    if italic and not _in_italic_phrase(line, start, end):
        return _is_italic_symbol(line, start, end, letters) and not _FIGURE.search(before)
    # With no styling at all, only the sentence can tell. "Cu is a metal" defines nothing.
    if len(letters) == 1 and _OPENS_ENTRY.search(before) and _ENTRY_WORDS.match(after):
        return True
    if re.fullmatch("[b-z]", letters) and _INTRODUCED.search(before) and after.startswith(" is "):
        return True
    is_name = len(letters) == 1 or (
        len(letters) == 2 and "here" in before[-7:] and letters.istitle()
    )
    return is_name and bool(_INTRODUCED.search(before) and _EXPLAINED.match(after))


def _is_subscripted_symbol(line: Line, start: int, end: int, italic: bool) -> bool:
    shape, text = line.shape[start:end], line.text[start:end]
    written = ""
    for part in re.finditer(f"{SUB}+|{SUP}+|[^{SUB}{SUP}]+", shape):
        mark = {SUB: "_", SUP: "^"}.get(part[0][0], "")
        written += mark + text[slice(*part.span())] + mark
    if _COMPOUND.fullmatch(written):
        return False
    if not italic and (_GAS.fullmatch(written) or re.match(r"\([A-Z]", line.text[end : end + 2])):
        return False
    bases = re.findall(f"[^{SUB}{SUP}]+", shape)
    if italic:
        return max(map(len, bases)) <= 12
    return max(map(len, bases)) <= 5 and not re.fullmatch("log|ln|[km]?g|k?mol", bases[0])


def _is_greek_symbol(letters: str, italic: bool, before: str, after: str) -> bool:
    if len(re.findall("[a-z]", letters)) > 3 or len(letters) > 4:
        return False
    if italic:
        return True
    # Upright, it may be a unit (5 Ω) or part of a name (TNF-α, α-helix, Kα).
    if re.match("[A-Z]+[α-ω]$", letters):
        return False
    is_unit = letters == "Ω" and re.search(r"[\d(] ?$", before)
    return not (is_unit or re.search(r"\w[-‐–]$", before) or re.match(r"[-‐–]\w", after))


def _is_italic_symbol(line: Line, start: int, end: int, letters: str) -> bool:
    if " " in line.fonts[start:end] and not re.fullmatch("[dp].", letters):
        upright = (at for at in range(start, end) if line.fonts[at] == " ")
        if any(line.shape[at].isalpha() for at in upright):
            return False
    if re.match(r"\. ?[a-z]{3}", line.shape[end : end + 5]) and line.fonts[end + 2] == "i":
        return False  # a genus, as in E. coli
    if re.match(r"\.[a-z]\.", line.shape[end : end + 3]) or re.search(
        r"\b[a-z]\.$", line.shape[max(0, start - 3) : start]
    ):
        return False  # e.g. and i.e.
    if len(letters) == 2:
        return not _SHORT_WORDS.fullmatch(letters) or letters.isupper()
    return len(letters) == 1 or (len(letters) <= 4 and sum(map(str.isupper, letters)) >= 2)


def _in_italic_phrase(line: Line, start: int, end: int) -> bool:
    """Whether the italics go on, to either side, into an ordinary word."""
    left, right = start, end
    while left > max(0, start - _FURTHEST) and line.fonts[left - 1] == "i":
        left -= 1
    while right < min(len(line.fonts), end + _FURTHEST) and line.fonts[right] == "i":
        right += 1
    around = f"{line.shape[left:start]} {line.shape[end:right]}"
    return bool(re.search(r"\b(?!and\b|exp\b|log\b)[A-Za-z][a-z]{2}", around))
