"""Symbols that mean different things in different papers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

from glossator.comparison import Clash, Meaning, Quantity
from glossator.library.compare.rows import Row
from glossator.library.compare.wording import Key, is_bare_kind

_OFTEN_UNSAID = ("specific", "fluid", "material")
# These bound the look-ups for a long wording.
_MOST_MODIFIERS, _MOST_SHARED_MODIFIERS = 8, 3


@dataclass
class _Group:
    name: str
    dimension: str | None = None
    papers: set[str] = field(default_factory=set)

    def admits(self, meaning: Meaning) -> bool:
        return not self.dimension or meaning.dimension in (None, self.dimension)


def find_clashes(rows: Iterable[Row]) -> tuple[Clash, ...]:
    """The symbols that the most papers define come first."""
    meanings: dict[str, list[tuple[Key, Meaning]]] = defaultdict(list)
    for key, quantity in rows:
        if not is_bare_kind(key):
            said = tuple(word for word in key.modifiers if word not in _OFTEN_UNSAID)
            for latex, meaning in _meanings(quantity):
                meanings[latex].append((Key(key.head, said), meaning))
    clashes = [Clash(latex, _merged(found)) for latex, found in meanings.items()]
    return tuple(sorted(filter(_papers_disagree, clashes), key=_rank))


def _meanings(quantity: Quantity) -> Iterator[tuple[str, Meaning]]:
    papers = defaultdict(list)
    for use in quantity.uses:
        papers[use.latex].append(use.paper)
    for latex, names in papers.items():
        yield latex, Meaning(quantity.name, quantity.dimension, tuple(names))


def _merged(found: list[tuple[Key, Meaning]]) -> tuple[Meaning, ...]:
    """A "gas density" is one meaning with a "density", unless their dimensions differ."""
    groups: dict[Key, list[_Group]] = defaultdict(list)
    for key, meaning in sorted(found, key=lambda one: (len(one[0].modifiers), -len(one[1].papers))):
        wider = (group for part in _parts(key) for group in groups.get(part, ()))
        group = next((group for group in wider if group.admits(meaning)), None)
        if group is None:
            groups[key].append(group := _Group(meaning.name))
        group.dimension = group.dimension or meaning.dimension
        group.papers.update(meaning.papers)
    meanings = (
        Meaning(group.name, group.dimension, tuple(sorted(group.papers)))
        for same in groups.values()
        for group in same
    )
    return tuple(sorted(meanings, key=lambda meaning: (-len(meaning.papers), meaning.name)))


def _parts(key: Key) -> Iterator[Key]:
    yield key
    for size in range(_MOST_SHARED_MODIFIERS + 1):
        for modifiers in combinations(key.modifiers[:_MOST_MODIFIERS], size):
            yield Key(key.head, modifiers)


def _papers_disagree(clash: Clash) -> bool:
    """Two papers have no meaning in common. A second meaning within one paper is not enough."""
    by_paper = defaultdict(set)
    for number, meaning in enumerate(clash.meanings):
        for paper in meaning.papers:
            by_paper[paper].add(number)
    if len(clash.meanings[0].papers) == len(by_paper):
        return False
    distinct = sorted(set(map(frozenset, by_paper.values())), key=len)
    return any(first.isdisjoint(second) for first, second in combinations(distinct, 2))


def _rank(clash: Clash) -> tuple[int, str]:
    return -len({paper for meaning in clash.meanings for paper in meaning.papers}), clash.latex
