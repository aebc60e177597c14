"""Whether the paper may be explaining a symbol, though the model found no definition there."""

import re
from collections.abc import Sequence
from functools import lru_cache

from glossator.check.plain import has_words
from glossator.check.usage import Use
from glossator.document import Sentence
from glossator.notation import read_formula

_LINKS = (
    "of|on|in|at|to|for|from|with|by|and|or|but|if|when|while|that|than|as|since|the|an?|where|here"
    "|then|thus|between|versus|vs|per|over|both|each|all|using"
)
# Any other word before a symbol may be its name, as in "the melting point $T_m$".
_NAMES_NOTHING = re.compile(
    rf"(?i)(?:^|\b(?:{_LINKS}|gives?|yields?|(?:in|de)creas(?:es?|ing)|var(?:y|ies|ying)"
    r"|(?:large|small|high|low)(?:e?r)?)|[ぁ-ん、，])\s*$"
)
_NOUN_FOLLOWS = re.compile(rf"(?i) (?!(?:{_LINKS}|may|must|should|would)\b)[a-z]+(?<!s)(?<!ed)\b")
_OTHERS_BEFORE = re.compile(r"(?:\0(?:,? and|,? or|,|、|，|と)\s*)+$")
_OTHERS_AFTER = re.compile(r"^(?:\s*(?:,? and|,? or|,|、|，|と)\s*\0)+")
_EXPLAINS = re.compile(
    r"(?i)\s*(?:[:：=(（\[–—%]|は|を.*(?:とする|とおく|と置く|と呼)|で.*[表示]"
    r"|,? ?(?:the|an?|its|their|which|i\.e)\b"
    r"|,? ?(?:(?:\w+ly|then|also|here|now|can|will) )?(?:(?:is|are|was|were|be|being|as)\b|denot"
    r"|repres|stand|refer|mean|indicat|correspond|describ|defin|measur|signif|specif|giv|account"
    r"|characteri|quantif|control|determin|express))"
)
_INTRODUCES = re.compile(
    r"(?i)\b(?:denot|call|term|writ|wrote|defin|introduc|represent|designat|express|label|symbol"
    r"|refer|describ|indicat|given|let\b|known)\w*(?: \w+){0,6}\s*$"
)
# Near its usual word, such a letter needs no more.
_USUAL = {
    "T": "temperature", "p": "pressure", "P": "pressure", "V": "volume", "m": "mass|kinetic",
    "A": "area", "u": "velocit", "v": "velocit|kinetic", "r": "radi", "E": "energy", "F": "force",
    "g": "gravit", "L": "length", "I": "identity", "h": "enthalp|height", "s": "entrop",
    "N": "number", r"\rho": "densit", r"\mu": "viscosit|mean", r"\theta": "angle",
    r"\sigma": "deviation|variance|stress",
}  # fmt: skip
_EQUALS = re.compile(r":?=|\\(?:equiv|approx|simeq|triangleq|coloneqq|doteq)\b")
_OF_AN_ANGLE = re.compile(r"^\s*\\(?:sin|cos|tan|ln|log)(?![a-z])")
_CLAUSE = re.compile(r"\\quad|\\qquad|\\\\|[;,](?![^{(]*[})])|\\(?:text|mbox)\{[^{}]*\}")


def explains(use: Use, name: str) -> bool:
    """An equation gives the symbol here, or the words beside it may be its name."""
    if use.sentence.cells or name in _given_by(use.latex):  # A row has words of its own.
        return True
    if name in use.formula.symbols[:1] and has_words(use.latex):  # $$h - mesh\,size$$
        return True
    stands_alone = name in use.formula.targets or use.formula.kind == "expression"
    if use.maths.display or not (stands_alone or len(use.formula.symbols) <= 2):
        return False
    if use.formula.kind == "bound" and name in use.formula.targets and r"\in" in use.latex:
        return True
    before, after = use.around()
    before, after = _OTHERS_BEFORE.sub("", before[-160:]), _OTHERS_AFTER.sub("", after)
    return not _NAMES_NOTHING.search(before[-40:]) or bool(
        _EXPLAINS.match(after) or _NOUN_FOLLOWS.match(after) or _INTRODUCES.search(before)
    )


def is_named_nearby(use: Use, name: str, sentences: Sequence[Sentence]) -> bool:
    bold = "matri|vector|tensor" if name.startswith(r"\mathbf") else None
    words = _USUAL.get(re.sub(r"_\{[ijk\d]\}$", "", name), bold)
    nearby = sentences[max(0, use.number - 2) : use.number + 2]
    return bool(words and any(re.search(f"(?i){words}", one.text) for one in nearby))


@lru_cache(maxsize=4096)
def _given_by(latex: str) -> frozenset[str]:
    """What stands alone on one side of an equals sign, in any clause of the maths."""
    whole = read_formula(latex)
    clauses = (clause for clause in _CLAUSE.split(latex) if _EQUALS.search(clause))
    sides = [
        read_formula(_OF_AN_ANGLE.sub("", side))
        for clause in clauses
        for side in _EQUALS.split(clause)
    ]
    return frozenset(name for one in (sides + [whole] * bool(whole.right)) for name in one.targets)
