"""A symbol's many definitions, as its few meanings, best first."""

import re
from collections.abc import Sequence
from functools import lru_cache

from glossator.analysis import Definition
from glossator.document import JAPANESE, without_maths

_WORD = re.compile(f"[^\\W{JAPANESE}]+|[\u30a1-\u30ff]+|[\u4e00-\u9fff]")
_EMPTY_WORD = re.compile("the|an?|of|in|at|to|for|and|or|on|by|with|per|from|its|th")
# These say what kind of thing a symbol is, and not which.
_BARE_KIND = re.compile(
    r"(?i)(?:function|parameter|constant|variable|value|term|quantit(?:y|ie)|coefficient|factor"
    r"|number|vector|matri(?:x|ce)|scalar|expression|set|ratio|operator|input|output|case|result"
    r"|rate|amount|measure|type)s?"
    r"|.+ (?:parameters|variables|quantities|properties)|関数|定数|変数|値|係数|パラメータ|量|項|式"
)
_STEM = 7
"""So many letters make "refraction" and "refractive" one word."""
# The evidence that a row needs. A wrong row costs more than a missing one, and a symbol's
# further meanings are wrong more often than its first.
FIRST_MEANING, FURTHER_MEANING = 0.55, 0.8
NEAR = 8
"""So many sentences from a definition, a symbol can be trusted to have that meaning."""


def best_first(definitions: Sequence[Definition]) -> tuple[Definition, ...]:
    """The nomenclature's entries, then one definition for each meaning that the text gives."""
    listed = {(d.text, d.unit): d for d in reversed(definitions) if d.origin == "nomenclature"}
    found = [definition for definition in definitions if definition.origin != "nomenclature"]
    named = [definition for definition in found if not is_bare_kind(definition)]
    return (*reversed(listed.values()), *(_supported(named) or _supported(found)))


def _supported(definitions: Sequence[Definition]) -> list[Definition]:
    def rank(meaning: list[Definition]) -> float:
        """A "rotor angular velocity" speaks for a "shaft angular velocity" too."""
        akin = [one for one in definitions if resemble(one.text, meaning[0].text, at_least=2)]
        return _evidence(meaning + [one for one in akin if one not in meaning])

    kept: list[Definition] = []
    for meaning in sorted(_meanings(definitions), key=rank, reverse=True):
        if _evidence(meaning) >= (FURTHER_MEANING if kept else FIRST_MEANING):
            kept += [one for one in _representatives(meaning) if not _repeats(one, kept)]
    return kept


def _repeats(definition: Definition, kept: list[Definition]) -> bool:
    return any(
        one.origin == definition.origin and same_meaning(one.text, definition.text) for one in kept
    )


def is_bare_kind(definition: Definition) -> bool:
    return bool(_BARE_KIND.fullmatch(without_maths(definition.text).strip()))


def same_meaning(a: str, b: str) -> bool:
    """One wording holds all the words of the other, as "density" and "density of the gas" do."""
    first, second = words_of(a), words_of(b)
    return first <= second or second <= first


def resemble(a: str, b: str, at_least: int = 1) -> bool:
    """Half the words of the shorter wording, and `at_least` so many, stand in the other."""
    first, second = words_of(a), words_of(b)
    return len(first & second) >= max(at_least, min(len(first), len(second)) / 2)


@lru_cache(maxsize=4096)
def words_of(text: str) -> frozenset[str]:
    words = _WORD.findall(without_maths(text).lower())
    stems = (
        re.sub(r"(?<=...)(?:ices|[ei]x|ies|es|[sye]|ed|ing)$", "", word)[:_STEM]
        for word in words
        if not _EMPTY_WORD.fullmatch(word)
    )
    return frozenset(stems) or frozenset([text])


def _meanings(definitions: Sequence[Definition]) -> list[list[Definition]]:
    """Fuller wordings found the groups, so "temperature" cannot tie inlet to outlet."""
    groups: list[list[Definition]] = []
    for definition in sorted(definitions, key=lambda d: (-len(words_of(d.text)), -d.score)):
        fitting = [group for group in groups if same_meaning(group[0].text, definition.text)]
        if fitting:
            max(fitting, key=_evidence).append(definition)
        else:
            groups.append([definition])
    return groups


def _evidence(meaning: list[Definition]) -> float:
    """The best score counts whole, and each repeat less."""
    scores = sorted((definition.score for definition in meaning), reverse=True)
    return sum(score / rank for rank, score in enumerate(scores, 1))


def _representatives(meaning: list[Definition]) -> list[Definition]:
    """The best wording in the prose, and in a table, which adds its value."""
    ranked = sorted(meaning, key=_worth, reverse=True)
    return list({one.origin: one for one in reversed(ranked)}.values())[::-1]


def _worth(definition: Definition) -> tuple[float, int]:
    fuller = 0.04 * min(len(words_of(definition.text)), 4)
    worth = definition.score + fuller + 0.2 * bool(definition.unit)
    return round(worth, 1), -(definition.location.sentence or 0)
