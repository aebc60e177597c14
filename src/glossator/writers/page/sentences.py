"""Text with maths in it, as HTML."""

from collections.abc import Iterator
from itertools import pairwise

from markupsafe import Markup, escape

from glossator.analysis import Analysis
from glossator.document import Maths, Sentence, Span, find_maths, strip_dollars
from glossator.notation import read_formula
from glossator.writers.page.formulas import Formulas
from glossator.writers.page.mathml import to_mathml
from glossator.writers.safe import printable

_INLINE = Markup('<span class="maths" data-latex="{}">{}</span>')
_DISPLAY = Markup('<span class="display" data-latex="{}"><span class="maths">{}</span>{}</span>')
_UNSURE = Markup(
    '<span class="outline">{}</span><details lang="en"><summary>The layout of this equation is '
    "unknown: see {}</summary>As read, perhaps wrongly:<br>{}</details>"
)


def phrase(text: str) -> Markup:
    """A title, meaning or unit, whose maths is only to be read."""
    html, end = Markup(), 0
    for start, stop in find_maths(text):
        html += printable(text[end:start]) + Markup(to_mathml(strip_dollars(text[start:stop])))
        end = stop
    return html + printable(text[end:])


class Sentences:
    """The paper's own sentences, with their symbols and problems marked."""

    def __init__(self, analysis: Analysis, formulas: Formulas) -> None:
        self._sentences = analysis.document.sentences
        self._formulas = formulas
        self._marked: dict[int | None, list[tuple[Span, int]]] = {}
        self._solving: dict[int | None, list[str]] = {}
        for number, problem in enumerate(analysis.problems):
            marked = self._marked.setdefault(problem.location.sentence, [])
            marked += [(piece, number) for piece in problem.pieces]
            if problem.solution:
                self._solving.setdefault(problem.solution.location.sentence, []).append(str(number))

    def attributes(self, number: int) -> Markup:
        solves = self._solving.get(number)
        return Markup(f' id="s{number}"' + (f' data-solves="{" ".join(solves)}"' if solves else ""))

    def html(self, number: int, span: Span | None = None) -> Markup:
        """A sentence, or the `span` of it that is a table's cell."""
        sentence = self._sentences[number]
        return Markup().join(self._stretches(number, span or (0, len(sentence.text))))

    def _stretches(self, number: int, span: Span) -> Iterator[Markup]:
        sentence, marked = self._sentences[number], self._marked.get(number, [])
        maths = {one.span: one for one in sentence.maths}
        cuts = {at for piece, _ in marked for at in piece if not any(a < at < b for a, b in maths)}
        cuts = cuts.union(span, *maths)
        for start, end in pairwise(sorted(at for at in cuts if span[0] <= at <= span[1])):
            one = maths.get((start, end))
            text = printable(sentence.text[start:end])
            html = self._maths(sentence, one, text) if one else escape(text)
            for (first, last), problem in marked:
                if first < end and start < last:
                    html = Markup('<mark data-problem="{}">{}</mark>').format(problem, html)
            yield html

    def _maths(self, sentence: Sentence, maths: Maths, source: str) -> Markup:
        latex = sentence.latex(maths)
        html = self._formulas.formula(latex, maths.display)
        if not maths.display:
            return _INLINE.format(source, html)
        if not maths.exact:
            html = _UNSURE.format(self._outline(latex), _page(maths), html)
        number = Markup('<span class="number">({})</span>').format(printable(maths.number or ""))
        return _DISPLAY.format(source, html, number if maths.number else "")

    def _outline(self, latex: str) -> Markup:
        """What is sure of an equation without a layout: its left-hand side, and its symbols."""
        formula = read_formula(latex, self._formulas.known)
        left = formula.targets if formula.right else ()
        others = [name for name in formula.symbols if name not in left]
        used = Markup(", ").join(map(self._formulas.formula, others))
        if not left:
            return Markup("<i>An equation in</i> {}").format(used) if others else Markup()
        defined = Markup(", ").join(map(self._formulas.formula, left))
        return defined + (Markup(" <i>in terms of</i> {}").format(used) if others else " = …")


def _page(maths: Maths) -> str:
    return f"page {maths.location.page}" if maths.location.page else "the paper"
