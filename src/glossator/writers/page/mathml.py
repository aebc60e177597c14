"""LaTeX as MathML that holds nothing but maths."""

import re
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element, SubElement

from latex2mathml.converter import convert_to_element

from glossator.writers.page.typesetting import adapt
from glossator.writers.safe import printable

# The converter passes on whatever \href, \style or \class say, so only these are kept.
_TAGS = re.compile(
    "m(?:i|n|o|text|space|row|frac|sqrt|root|style|padded|phantom|sub|sup|subsup|under|over"
    "|underover|table|tr|td)"
)
_ATTRIBUTES = re.compile(
    "accent|accentunder|columnalign|depth|displaystyle|form|height|linethickness|[lr]space|width"
    "|mathvariant|m(?:in|ax)size|movablelimits|scriptlevel|stretchy"
)
_VALUE = re.compile(r"[a-z-]+|[-+]?\d?(?:\.\d+)?[a-z]{0,2}")
_CHARACTER = re.compile(r"&#x0*(1?[0-9A-Fa-f]{1,4});")
_DEFINES_MACROS = re.compile(r"\\(?:def|newcommand|newenvironment|DeclareMathOperator)")
_DEEPEST = 100

# LaTeX that the converter refuses or sets wrongly, and what it takes in its place.
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\mathrm\{(?=[A-Za-z]\})", r"\\mathrm{ "),
        (r"\\begin\{alignedat\}\{\d+\}", r"\\begin{split}"),
        (r"\\(begin|end)\{aligned(?:at)?\}", r"\\\1{split}"),
        (r"\\(begin|end)\{(?:gathered|multlined)\}", r"\\\1{matrix}"),
        (r"(\\begin\{array\}\{[lcr|]*)@\{[^{}]*\}", r"\1"),
        (r"(?<=\\\\)\[-?[\d.]+ ?[a-z]{2}\]", ""),
        (r"(?<!\\)%", r"\\%"),
        (r"''\^(?:\{([^{}]*)\}|(\w))", r"^{\\prime\\prime \1\2}"),
        (r"'\^(?:\{([^{}]*)\}|(\w))", r"^{\\prime \1\2}"),
    )
]


@lru_cache(maxsize=20_000)
def to_mathml(latex: str, display: bool = False) -> str:
    """A `<math>` element that is safe in any page."""
    math = convert(latex, display)
    if display:
        math.set("display", "block")
    return serialise(math)


def convert(latex: str, display: bool = False) -> Element:
    """A `math` element. LaTeX that cannot be set is shown as it was typed."""
    math = Element("math")
    try:
        math.extend(_converted(latex, display))
    except Exception:  # The converter's errors have no common class, and include IndexError.
        SubElement(math, "mtext", {"class": "source"}).text = latex
    return math


def serialise(element: Element) -> str:
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items())
    inside = escape(printable(element.text)) if element.text else "".join(map(serialise, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"


def _converted(latex: str, display: bool) -> Element:
    if _DEFINES_MACROS.search(latex):
        raise ValueError("a macro may expand without end")
    for pattern, replacement in _REWRITES:
        latex = pattern.sub(replacement, latex)
    [row] = convert_to_element(latex, display="block" if display else "inline")
    _clean(row, 0)
    return row


def _clean(element: Element, depth: int) -> None:
    if depth > _DEEPEST:
        raise ValueError("too deep to walk through")
    if not _TAGS.fullmatch(element.tag):
        element.tag = "mrow"
    element.attrib = {
        name: value
        for name, value in element.items()
        if _ATTRIBUTES.fullmatch(name) and _VALUE.fullmatch(value)
    }
    if element.text:
        element.text = _CHARACTER.sub(_character, element.text)
    for child in element:
        _clean(child, depth + 1)
    adapt(element)


def _character(reference: re.Match[str]) -> str:
    return chr(int(reference[1], 16)).encode(errors="replace").decode()
