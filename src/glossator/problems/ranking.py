"""A paper's problems with their repeats merged, and the one that it is about first."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence

from glossator.problems.finder import Found

# The stem of an English word; of Japanese, each two letters that are not hiragana.
_TERM = re.compile(r"(?=((?<![a-z])[a-z]{3,6}|[\u30a1-\u30ff\u4e00-\u9fff]{2}))")
_SAME = 0.45
"""The cosine from which two contents state one trouble."""
_FEWEST_SHARED = 2

Terms = dict[str, float]


def ranked(
    found: Sequence[Found], sentences: Sequence[str], prominence: Callable[[int], float]
) -> list[list[Found]]:
    """Groups that state one trouble, each with its best statement first."""

    def weight(one: Found) -> float:
        answered = 1 if one.solution is not None else 0.5
        return one.score * one.central * answered * prominence(one.sentence)

    counts = Counter(term for sentence in sentences for term in _terms(sentence))
    groups: list[tuple[Terms, list[Found]]] = []
    for one in sorted(found, key=weight, reverse=True):
        content = sentences[one.sentence][slice(*one.content)]
        terms = _weighted(_terms(content), counts, len(sentences))
        nearest = max(groups, key=lambda group: _cosine(terms, group[0]), default=None)
        if nearest and _cosine(terms, nearest[0]) >= _SAME:
            nearest[1].append(one)
        else:
            groups.append((terms, [one]))
    return sorted((group for _, group in groups), key=lambda own: -sum(map(weight, own)))


def _terms(text: str) -> set[str]:
    return set(_TERM.findall(text.lower()))


def _weighted(terms: set[str], counts: Counter[str], sentences: int) -> Terms:
    """A unit vector in which what the whole paper talks about counts little."""
    weights = {term: math.log(1 + sentences / (counts[term] or 1)) for term in sorted(terms)}
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def _cosine(a: Terms, b: Terms) -> float:
    shared = a.keys() & b.keys()
    return math.fsum(a[term] * b[term] for term in shared) if len(shared) >= _FEWEST_SHARED else 0
