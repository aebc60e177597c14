"""The terms by which a finding is indexed and sought. Changing them changes the library's format.

A term starts with a mark for its field, so that each field has its own lists in the index.
"""

import re
import unicodedata
from collections.abc import Iterator

from glossator.document import JAPANESE
from glossator.notation import canonical, text_to_unicode, to_unicode
from glossator.notation.unit_grammar import factors_of
from glossator.notation.unit_text import plain_unit

MEANING, CONTENT, CONTEXT = "m", "c", "x"
"""The words of a definition, of a problem, and of the sentences that raise and solve a problem."""

_LONGEST_UNIT = 120
_WORD = re.compile(f"[{JAPANESE}々]+|[^\\W_{JAPANESE}々]+")
_JAPANESE = re.compile(f"[{JAPANESE}々]")
_ACCENT = re.compile("[\u0300-\u036f]")
_ONE_FORM = str.maketrans("ϵϕϑϱϰ", "εφθρκ")


def words(text: str) -> list[str]:
    """Lower case, without accents. A run of Japanese is one word here."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return _WORD.findall(unicodedata.normalize("NFC", bare).casefold().replace("・", " "))


def is_japanese(word: str) -> bool:
    return bool(_JAPANESE.match(word))


def pairs(run: str) -> list[str]:
    """Japanese has no spaces, so a word is sought as its overlapping pairs of characters."""
    return [run[at : at + 2] for at in range(len(run) - 1)] or [run]


def word_terms(field: str, text: str) -> Iterator[str]:
    for word in words(text_to_unicode(text)):
        for part in [*word, *pairs(word)] if is_japanese(word) else [word]:
            yield field + part


def symbol_term(latex: str) -> str:
    return _term("s", _shown(latex))


def near_terms(latex: str) -> tuple[str, str]:
    r"""`\dot{C}_{p}` is near `cp`, and near `c`."""
    return _near(_shown(latex)), _near(_shown(re.split(r"[_^]", canonical(latex))[0]))


def unit_terms(unit: str) -> list[str]:
    """As written, and by its factors: `read_unit` would load Pint, too slow for a search."""
    if len(unit) > _LONGEST_UNIT:
        return []
    plain = plain_unit(unit)
    factors = sorted(factors_of(plain) or ())
    normal = " ".join(f"{name.symbol}^{power}" for name, power in factors)
    return [_term("u", re.sub(r"[\s^()]", "", plain)), *([_term("f", normal)] if factors else [])]


def _shown(latex: str) -> str:
    return to_unicode(canonical(latex)).replace(" ", "").translate(_ONE_FORM)


def _near(shown: str) -> str:
    return _term("n", "".join(words(shown)))


def _term(field: str, text: str) -> str:
    """In hexadecimal, case and punctuation pass the index's tokenizer unchanged."""
    return field + text.encode().hex()
