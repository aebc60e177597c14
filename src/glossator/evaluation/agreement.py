"""Accuracy without labels: do our prose definitions agree with the authors' own nomenclature?"""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from glossator.analysis import Analysis
from glossator.evaluation.metrics import mean
from glossator.symbols.meanings import resemble


class Comparison(Struct):
    paper: str
    symbol: str
    listed: list[str]
    prose: str

    @property
    def agrees(self) -> bool:
        return any(resemble(self.prose, entry) for entry in self.listed)


class Agreement(Struct):
    entries: dict[str, int]
    """How many nomenclature entries of all kinds each paper gave."""
    compared: int
    """The listed symbols that the prose defines too."""
    agreement: float | None
    disagreements: list[Comparison]


def compare_with_nomenclatures(analyses: Mapping[str, Analysis]) -> Agreement:
    compared = [one for paper in analyses for one in _comparisons(paper, analyses[paper])]
    return Agreement(
        {paper: _entries(analysis) for paper, analysis in analyses.items()},
        len(compared),
        mean(one.agrees for one in compared),
        [one for one in compared if not one.agrees],
    )


def _entries(analysis: Analysis) -> int:
    symbols = sum(d.origin == "nomenclature" for s in analysis.symbols for d in s.definitions)
    return symbols + len(analysis.abbreviations + analysis.subscripts + analysis.superscripts)


def _comparisons(paper: str, analysis: Analysis) -> Iterator[Comparison]:
    for symbol in analysis.symbols:
        listed = [one.text for one in symbol.definitions if one.origin == "nomenclature"]
        prose = [one.text for one in symbol.definitions if one.origin == "prose"]
        if listed and prose:
            yield Comparison(paper, symbol.latex, listed, prose[0])
