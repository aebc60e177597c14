"""What a wording says, as a key that is equal for all the wordings of one quantity."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from glossator.library.compare.lexicon import lexicon
from glossator.library.compare.words import spell, words_in

_LINKS = {"of", "in", "at", "for", "on", "inside", "within", ",", "("}
# The word after one of these cannot change places: "air to fuel" is not "fuel to air".
_DIRECTIONS = {"to", "from", "into", "per", "/"}
_SPECIES = spell("species")


class Key(NamedTuple):
    """The main noun stands apart, since a "time constant" is no "constant time"."""

    head: str
    modifiers: tuple[str, ...]

    def adding(self, modifier: str) -> "Key":
        return _key(self.head, [modifier, *self.modifiers])


@lru_cache(maxsize=65536)
def key_of(text: str, symbol: str = "") -> Key:
    key = _parse(text, symbol)
    for other, usual in _names().get(key.head, ()):
        if all(word in key.modifiers for word in other.modifiers):
            rest = [word for word in key.modifiers if word not in other.modifiers]
            return _key(usual.head, [*rest, *usual.modifiers])
    return key


def is_bare_kind(key: Key) -> bool:
    """Two papers' "empirical constant" have nothing in common."""
    kinds, vague = _listed(lexicon().kinds), _listed(lexicon().vague)
    return not key.head or (key.head in kinds and all(word in vague for word in key.modifiers))


def is_definite(key: Key) -> bool:
    """A "density" is one quantity in any paper. A "yield", a "cell" or a "flow rate" is not."""
    if key.modifiers:
        return key not in map(key_of, lexicon().indefinite)
    compound = not key.head.isascii() and len(key.head) > 2  # Japanese has no spaces.
    return compound or key.head.endswith(("ity", "ance")) or key.head in _listed(lexicon().definite)


def told_by_unit() -> list[str]:
    return words_in(lexicon().told_by_unit)


def _parse(text: str, symbol: str = "") -> Key:
    """The "density of the gas at the inlet" is the "inlet gas density"."""
    phrases: list[list[str]] = [[]]
    for before, word in pairwise(["", *_without_padding(words_in(text, symbol))]):
        if word in _LINKS:
            phrases.append([])
        elif before in _DIRECTIONS:
            phrases[-1].append(f"{before} {word}")
        elif word not in _DIRECTIONS:
            phrases[-1].append(word)
    words = [word for phrase in reversed(phrases) for word in phrase]
    head = next((word for word in reversed(words) if " " not in word), "")
    if head:
        words.remove(head)
    if head not in ("number", "index", "set"):  # Any mass fraction is that of a species.
        words = [word for word in words if word != _SPECIES]
    return _key(head, words)


def _without_padding(words: list[str]) -> list[str]:
    if words[:2] == ["value", "of"]:
        words = words[2:]
    return [word for before, word in pairwise(["", *words]) if (before, word) != ("per", "unit")]


def _key(head: str, modifiers: list[str]) -> Key:
    """The air-fuel ratio is not the fuel-air ratio. Elsewhere the order says nothing."""
    return Key(head, tuple(modifiers if head == "ratio" else sorted(set(modifiers))))


@cache
def _listed(words: str) -> frozenset[str]:
    return frozenset(words_in(words))


@cache
def _names() -> dict[str, list[tuple[Key, Key]]]:
    """For each main noun, its names with the usual name for each, the longest first."""
    names = defaultdict(list)
    for usual, others in lexicon().names.items():
        for other in map(_parse, (usual, *others)):
            names[other.head].append((other, _parse(usual)))
    return {
        head: sorted(pairs, key=lambda pair: -len(pair[0].modifiers))
        for head, pairs in names.items()
    }
