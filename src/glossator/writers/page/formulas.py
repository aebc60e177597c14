"""A paper's maths as HTML: its symbols marked, and long formulas able to wrap."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from markupsafe import Markup

from glossator.analysis import Analysis
from glossator.notation import canonical
from glossator.notation.vocabulary import RELATIONS
from glossator.writers.page.marks import find_symbols
from glossator.writers.page.mathml import convert, serialise
from glossator.writers.page.typesetting import CLOSING, OPENING

_BREAKS_BEFORE = frozenset({*RELATIONS.values(), "+", "−", "×", "⋅", "⟶", "⇌"})
_LONGEST_SYMBOL = 60
_SHORT = 12
"""A formula of so many characters stays on one line."""


class Formulas:
    def __init__(self, analysis: Analysis) -> None:
        symbols = analysis.symbols
        self._numbers = {symbol.latex: number for number, symbol in enumerate(symbols)}
        self.known = frozenset(symbol.latex for symbol in symbols if symbol.definitions)
        self._written: dict[tuple[str, bool], Markup] = {}
        self._typed: dict[str, str] = {}
        for sentence in analysis.document.sentences:
            for latex in map(sentence.latex, sentence.maths):
                if len(latex) <= _LONGEST_SYMBOL:
                    self._typed.setdefault(canonical(latex), latex)

    def typed(self, name: str) -> str:
        """A symbol as the paper sets it: its canonical name has lost the upright letters."""
        return self._typed.get(name, name)

    def formula(self, latex: str, display: bool = False) -> Markup:
        if (latex, display) not in self._written:
            math = convert(latex, display)
            for name, element in find_symbols(math, latex, self.known):
                self._mark(element, name)
            parts = map(serialise, _parts(math, display))
            self._written[latex, display] = Markup("<wbr>".join(parts))
        return self._written[latex, display]

    def _mark(self, element: Element, name: str) -> None:
        if name in self._numbers:
            element.attrib |= {"data-symbol": str(self._numbers[name]), "tabindex": "0"}


def _parts(math: Element, display: bool) -> Iterator[Element]:
    """Browsers never break a line inside `<math>`, so a long formula is made of several."""
    style = {"displaystyle": "true"} if display else {}
    is_long = sum(map(len, math.itertext())) > _SHORT
    part, depth = Element("math", style), 0
    for child in math:
        sign = child.text or (child[0].text if child.tag in ("msup", "msub") and len(child) else "")
        depth += (sign in OPENING) - (sign in CLOSING)
        breaks = child.text in _BREAKS_BEFORE and "form" not in child.attrib
        if is_long and len(part) and not depth and (breaks or child.get("width") in ("1em", "2em")):
            yield part
            part = Element("math", style)
            child.attrib |= {"form": "infix"} if breaks else {}
        part.append(child)
    yield part
