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
    r"|number|vector|matri(?:x|ce)|scalar|expression|set|ratio|operator|input|output|case|result)s?"
    r"|.+ (?:parameters|variables|quantities|properties)|関数|定数|変数|値|係数|パラメータ|量|項|式"
)
_STEM = 7
"""So many letters make "refraction" and "refractive" one word."""
_FURTHER_MEANING = 0.65
"""A second meaning is claimed only on this much evidence."""


def best_first(definitions: Sequence[Definition]) -> tuple[Definition, ...]:
    """The nomenclature's entries, then one definition for each meaning that the text gives."""
    listed = {(d.text, d.unit): d for d in reversed(definitions) if d.origin == "nomenclature"}
    found = [definition for definition in definitions if definition.origin != "nomenclature"]
    named = [definition for definition in found if not _is_bare_kind(definition)]
    meanings = sorted(_meanings(named or found), key=_evidence, reverse=True)
    kept = meanings[:1] + [one for one in meanings[1:] if _evidence(one) >= _FURTHER_MEANING]
    return (*reversed(listed.values()), *(best for one in kept for best in _representatives(one)))


def _is_bare_kind(definition: Definition) -> bool:
    return bool(_BARE_KIND.fullmatch(without_maths(definition.text).strip()))


def same_meaning(a: str, b: str) -> bool:
    """One wording holds all the words of the other, as "density" and "density of the gas" do."""
    first, second = words_of(a), words_of(b)
    return first <= second or second <= first


@lru_cache(maxsize=4096)
def words_of(text: str) -> frozenset[str]:
    words = _WORD.findall(without_maths(text).lower())
    stems = (
        re.sub(r"(?<=...)(?:ies|es|[sye]|ed|ing)$", "", word)[:_STEM]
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
