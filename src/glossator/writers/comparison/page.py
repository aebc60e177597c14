"""The comparison as one HTML file that needs no network."""

from collections.abc import Iterator
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from glossator.analysis import Definition
from glossator.comparison import Comparison, Quantity
from glossator.document import find_maths, language_of
from glossator.notation import text_to_unicode, to_unicode
from glossator.writers.comparison import cells
from glossator.writers.page.mathml import to_mathml
from glossator.writers.safe import printable


def render(comparison: Comparison) -> str:
    pages = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    pages.filters.update(
        text=text_to_unicode,
        maths=lambda latex: Markup(to_mathml(latex)),
        printable=printable,
        unicode=to_unicode,
        language=language_of,
        quoted=_quoted,
        searched=_searched,
    )
    return pages.get_template("page.html.jinja").render(
        comparison=comparison,
        cells=cells,
        columns=comparison.papers if cells.has_grid(comparison) else (),
        clashing={clash.latex for clash in comparison.clashes},
    )


def _quoted(definition: Definition) -> Iterator[tuple[str, bool]]:
    """The sentence in stretches, each with whether it is the wording. No formula is cut."""
    sentence = definition.sentence
    marked = [any(a <= at < b for a, b in definition.pieces) for at in range(len(sentence))]
    for start, end in find_maths(sentence):
        marked[start:end] = [any(marked[start:end])] * (end - start)
    for inside, run in groupby(zip(sentence, marked, strict=True), key=lambda pair: pair[1]):
        yield "".join(character for character, _ in run), inside


def _searched(quantity: Quantity) -> str:
    texts = (text_to_unicode(use.definition.text).lower() for use in quantity.uses)
    return " ".join(dict.fromkeys(texts))
