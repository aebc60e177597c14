"""Uses in which a letter is surely a quantity.

Maths mode also holds units, labels, pseudocode and whole phrases. Only their absence is trusted.
"""

import re

from glossator.check.kin import parts_of
from glossator.check.usage import Use
from glossator.document import JAPANESE, language_of
from glossator.notation import read_formula
from glossator.notation.vocabulary import UNITS

_TEXT = r"\\(?:text|mbox|textrm|hbox|mathrm|rm|operatorname)\b\s*\{[^{}]*\}"
_SCRIPT = r"\{(?:[^{}]|\{[^{}]*\})*\}|\w"
_NO_ALGEBRA = re.compile(
    rf"[{JAPANESE}%]|matrix\}}|array\}}|\\(?:[lc]?dots|langle|mid|cup|cap|forall|exists|in|to)\b"
    r"|arrow|\\\{"
)
_UNIT = "|".join(sorted(unit for unit in UNITS if len(unit) > 1))
# What stands in square brackets, upright words, a raised label, and a number's unit.
_ASIDE = re.compile(
    rf"(?<!\\left)\[[^\[\]+=]*\]|{_TEXT}|\^(?:[A-Za-z]|\{{[A-Z]+\}})"
    rf"|(?<=\d)(?:\s|~|\\[, ;])*(?:{_UNIT})\b"
)
_NO_LETTERS = re.compile(rf"\\(?:begin|end|label)\{{[^{{}}]*\}}|\\[A-Za-z]+|[_^](?:{_SCRIPT})")
_WORD = re.compile(r"(?=[A-Za-z]*[aeiou])[A-Za-z]{3,}|[A-Z]{4,}|[a-z]\.[a-z]")
_PHRASE = re.compile(r"\\(?:text|mbox|textrm|hbox)\s*\{[^{}]*(?:\[|[a-z]{3} +[a-z]{2})")


def is_plain_use(use: Use, name: str) -> bool:
    # Captions and tables float, and a heading announces what follows.
    if use.block.kind not in ("paragraph", "item", "abstract"):
        return False
    # Alone in a sentence, a Latin letter is often a label or a count: "part $B$", "$K$ walkers".
    if use.formula.kind == "symbol":
        english = language_of(use.sentence.text) == "en"
        return english and name in use.formula.targets and not parts_of(name).stem.isascii()
    if use.formula.kind not in ("assignment", "relation") or _NO_ALGEBRA.search(use.latex):
        return False
    if re.search(rf"\(.*{re.escape(name)}(?![A-Za-z])", use.formula.left) and use.formula.targets:
        return False  # An argument, as in f(u) = u^2, stands for anything.
    algebra = _ASIDE.sub(" ", use.latex)
    return not has_words(use.latex) and name in read_formula(algebra, frozenset([name])).symbols


def has_words(latex: str) -> bool:
    return bool(_PHRASE.search(latex) or _WORD.search(_NO_LETTERS.sub(" ", _ASIDE.sub(" ", latex))))
