"""Where a paper uses each symbol, and what stands around it there."""

import re
from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from glossator.analysis import Analysis, Definition
from glossator.check.kin import flat, parts_of
from glossator.document import JAPANESE, Block, Document, Maths, Sentence
from glossator.notation import Formula, read_formula
from glossator.symbols.quotes import Quote

_LONG_PAPER, _FEW_CHAPTERS = 600, 4
_WORD = re.compile(
    rf"(?<![^\s(\[{JAPANESE}])(?![aAI]\b(?! is\b| denotes| represents))"
    rf"[^\W{JAPANESE}]+(?![^\s,.:;)\]、。，．{JAPANESE}]|\.\w)"
)


class Use(NamedTuple):
    number: int
    """Of the sentence."""
    block: Block
    sentence: Sentence
    maths: Maths
    formula: Formula

    @property
    def latex(self) -> str:
        return self.sentence.latex(self.maths)

    def around(self) -> tuple[str, str]:
        """The words before and after, with each piece of maths as one `\\0`."""
        prose = Quote.whole(self.sentence).prose
        before, after = prose[: self.maths.span[0]], prose[self.maths.span[1] :]
        return re.sub("\0+", "\0", before), re.sub("\0+", "\0", after)


class Usage:
    def __init__(self, analysis: Analysis) -> None:
        self.document = document = analysis.document
        self.rows: dict[str, tuple[Definition, ...]] = {
            symbol.latex: symbol.definitions for symbol in analysis.symbols
        }
        entries = (*analysis.abbreviations, *analysis.subscripts, *analysis.superscripts)
        self.entries = {entry.name for entry in entries}
        explained = [entry.definition for entry in entries]
        explained += [row for rows in self.rows.values() for row in rows]
        listed = {row.location.sentence for row in explained if row.origin == "nomenclature"}
        known = frozenset(name for name, rows in self.rows.items() if rows)
        self.uses: dict[str, list[Use]] = defaultdict(list)
        self.all_uses: list[Use] = []
        self.typed: dict[str, int] = {}
        """Each word outside maths, with its first sentence: authors type symbols as text too."""
        self.known_labels = self.entries.union(*(parts_of(name).labels for name in known))
        for block in document.blocks:
            for number in range(block.start, block.end):
                if number not in listed and block.kind != "nomenclature":
                    self._note(number, block, known)
        self._families: dict[str, list[str]] = defaultdict(list)
        for name in {**self.rows, **self.uses}:
            self._families[parts_of(name).stem].append(name)
        self._chapters = _chapter_starts(document)

    def _note(self, number: int, block: Block, known: frozenset[str]) -> None:
        sentence = self.document.sentences[number]
        for word in _WORD.findall(Quote.whole(sentence).prose):
            self.typed.setdefault(flat(word), number)
        for maths in sentence.maths:
            use = Use(number, block, sentence, maths, read_formula(sentence.latex(maths), known))
            self.all_uses.append(use)
            whole = [use.formula.left] if use.formula.left in known else []
            for name in dict.fromkeys((*whole, *use.formula.targets, *use.formula.symbols)):
                self.uses[name].append(use)

    def family(self, name: str) -> list[str]:
        """The symbol, and all others with its letter."""
        return self._families[parts_of(name).stem]

    def chapter(self, number: int | None) -> int:
        return bisect_right(self._chapters, number or 0)


def _chapter_starts(document: Document) -> list[int]:
    """An article is one chapter. A long work is cut at its highest headings, parts aside."""
    headings = [block for block in document.blocks if block.kind == "heading"]
    if len(document.sentences) >= _LONG_PAPER:
        for level in sorted({heading.level for heading in headings}):
            starts = [heading.start for heading in headings if heading.level <= level]
            if len(starts) >= _FEW_CHAPTERS:
                return starts
    return []
