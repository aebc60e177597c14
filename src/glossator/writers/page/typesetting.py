"""The converter writes for MathJax. Browsers know only MathML Core, and need TeX's rules told."""

import re
import unicodedata
from itertools import pairwise
from xml.etree.ElementTree import Element

from glossator.notation import to_unicode
from glossator.notation import vocabulary as v

ACCENTS = {
    "˙": r"\dot", "¨": r"\ddot", "‾": r"\bar", "ˆ": r"\hat", "˜": r"\tilde", "→": r"\vec",
    "ˇ": r"\check", "˘": r"\breve", "˚": r"\mathring", "´": r"\acute",
}  # fmt: skip
SCRIPTED = {"msub": 2, "msup": 2, "msubsup": 3, "munder": 2, "mover": 2, "munderover": 3}
"""Elements that put scripts on their first child, with how many children they take."""
OPENING, CLOSING = frozenset("([{⟨"), frozenset(")]}⟩")
LARGE_OPERATORS = frozenset("∑∏∫∮")

_TALL = frozenset({"mfrac", "mtable", "msqrt", "mroot", "munder", "munderover"})
_BETTER_ACCENT = {"¯": "‾", "―": "‾", "^": "ˆ", "~": "˜"}
_FONTS = {style.lower(): command for command, style in v.FONTS.items()}
_FONTS["bold-italic"] = _FONTS["bold"]
_PRIMES = frozenset("′″‴")
_ORDINARY = frozenset("∞∂∇∅∆") | _PRIMES
_TAKES_LIMITS = frozenset({"lim", "max", "min", "sup", "inf"})
_UNSPACED = frozenset("/|‖.…")
_SIGNS = frozenset("+−±∓")
_ESCAPED = re.compile(r"\\([%$&#_{}])")


def adapt(element: Element) -> None:
    """Put one element right, in place, after its children."""
    if element.text:
        _classify(element, element.text)
        _style(element, element.text)
    elif element.tag in SCRIPTED:
        _adapt_scripts(element)
    elif element.tag != "mfrac" and element.tag != "mroot":
        _space(element)
        _relax_fences(element)


def _classify(token: Element, text: str) -> None:
    """Browsers space operators, and slant the letters that they take for names."""
    if token.tag == "mtext":
        token.text = _ESCAPED.sub(r"\1", text)
    elif text in _ORDINARY:
        token.tag, token.attrib = "mi", {"mathvariant": "normal"}
    elif len(text) == 1 and (unicodedata.category(text) == "Sm" or text in ":;·"):
        token.tag = "mo"
    elif token.tag == "mo" and text[:2].isalpha():  # \max is spaced as \sin is.
        token.attrib |= {"lspace": "0", "rspace": "0"}
    elif text[0] == "\\" and text[1:] in v.FUNCTIONS:
        token.text = text[1:]
    elif len(text) == 1 and "Α" <= text <= "Ω":
        token.attrib.setdefault("mathvariant", "normal")


def _style(token: Element, text: str) -> None:
    if text in _UNSPACED:
        token.attrib |= {"lspace": "0", "rspace": "0"}
    elif token.tag == "mi" and text in OPENING | CLOSING:
        token.tag, token.attrib = "mo", {"stretchy": "false"}
    elif text in _PRIMES:
        token.set("class", "prime")
    if font := _FONTS.get(token.get("mathvariant", "")):
        token.text = "".join(to_unicode(f"{font}{{{c}}}") if c.isalnum() else c for c in text)
        del token.attrib["mathvariant"]


def _adapt_scripts(element: Element) -> None:
    if (extra := len(element) - SCRIPTED[element.tag]) > 0:  # As in \binom{n}{k}^2.
        base = Element("mrow")
        base.extend(element[: extra + 1])
        element[: extra + 1] = [base]
    if element.tag == "mover" and len(element) == 2:
        sign = _BETTER_ACCENT.get(element[1].text or "", element[1].text)
        if sign in ACCENTS:
            element.attrib |= {"accent": "true", "class": ACCENTS[sign][1:]}
            element[1].text = sign
            element[1].attrib = {"stretchy": str(len(element[0]) > 1).lower()}
    elif element.tag == "msub" and element[0].tag == "mo" and element[0].text in _TAKES_LIMITS:
        element.tag = "munder"
        element[0].set("movablelimits", "true")


def _space(row: Element) -> None:
    """No space after a sign of one operand, and a thin one around the name of a function."""
    spaced = row[:1]
    for before, after in pairwise(row):
        if after.text in _SIGNS and before.tag == "mo" and before.text not in CLOSING | {"|"}:
            after.set("form", "prefix")
        if (_is_function(before) and _is_operand(after)) or (
            _is_function(after) and (_is_operand(before) or before.text in CLOSING)
        ):
            spaced.append(Element("mspace", width="0.167em"))
        spaced.append(after)
    row[:] = spaced


def _relax_fences(row: Element) -> None:
    """A bracket that may stretch is given the width of its largest size, even around one letter."""
    fences = [child for child in row if child.get("stretchy") == "true" and child.get("form")]
    if fences and not any(one.tag in _TALL or one.text in LARGE_OPERATORS for one in row.iter()):
        for fence in fences:
            fence.set("stretchy", str("minsize" in fence.attrib).lower())


def _is_function(element: Element) -> bool:
    name = element[0] if element.tag in SCRIPTED and len(element) else element
    return name.tag in ("mi", "mo") and len(name.text or "") > 1 and (name.text or "").isalpha()


def _is_operand(element: Element) -> bool:
    return element.tag not in ("mo", "mspace") or _is_function(element)
