"""A definition's text as plain English words, each in one spelling."""

import re
import unicodedata
from functools import cache, lru_cache

from glossator.document import JAPANESE, find_maths, strip_dollars
from glossator.library.compare.lexicon import lexicon
from glossator.notation import is_unit, to_unicode

_ASIDE = re.compile(r" ?(?<![^\W_])\(((?:[^()]|\([^()]*\))*)\)| ?\[([^\[\]]*)\]|[,;] ([^,;]*)$")
_SAYS_NOTHING = re.compile(
    r"(?:or|see|a\.k\.a|e\.g|i\.e|[Ee]q|[Ff]ig|[Tt]able)\b|-?\d*\.\d|[A-Z]{3,}$"
)
_ARTICLE = re.compile(r"\b(?:[Tt]he|an?|its)\b|^An? ")
_OWNER = "(?:(?:chemical )?species|component|成分|化学種)"
_INDEX = re.compile(
    rf"(?:{_OWNER} *)?(?<![A-Za-z])[i-n](?: ?-?th| *番目)?(?![A-Za-z0-9])(?: *{_OWNER})?"
)
_PREFIX = re.compile(r"\b(non|pre|sub|super|semi|multi|micro|re|de)[-‐‑– ](?=[a-z])")
_LONG_VOWEL = re.compile("(?<=[ァ-ー]{3})ー(?![ァ-ヺ])")  # パラメーター is パラメータ
_PARTICLES = ("における", "での", "の")
_WORD = re.compile(f"[{JAPANESE}]+|[^\\W_{JAPANESE}]+[+*]*|[,(/]")
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=..)ies$", "y"),
        (r"(ss|x|ch|sh)es$", r"\1"),
        (r"(?<=..[^siu])s$", ""),
        (r"(?<=...[iy])s(?=e[dr]?$|ing$|ation|ab)", "z"),
        (r"(?<=...)our", "or"),
        (r"(?<=..[bt])re(?=$|line)", "er"),
        (r"(?<=..e)ll(?=ed$|ing$)", "l"),
        ("sulph", "sulf"),
    )
]


def words_in(text: str, symbol: str = "") -> list[str]:
    """Without articles, indices and asides. `symbol` is the one that the text defines."""
    text = unicodedata.normalize("NFKD", _without_variables(text, symbol))
    text = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", text))
    text = _INDEX.sub(" ", _ARTICLE.sub(" ", _ASIDE.sub(_aside, text)))
    text = _PREFIX.sub(r"\1", re.sub(r"['’]s\b", "", _translated(text).lower()))
    spelt = map(spell, _WORD.findall(text))
    return [word for one in spelt for word in _synonyms().get(one, [one])]


@lru_cache(maxsize=65536)
def spell(word: str) -> str:
    """Singular and American. Only equality matters, so "species" may become "specy"."""
    for pattern, replacement in _SPELLINGS:
        word = pattern.sub(replacement, word)
    return word


def _without_variables(text: str, symbol: str) -> str:
    """Maths stays where it may be all that tells two quantities apart: "yield of $CO_2$"."""
    for start, end in reversed(find_maths(text)):
        before, after = text[:start], text[end:]
        shown = to_unicode(strip_dollars(text[start:end]))
        named = not after.strip() and not re.search(r"\b(?:of|in|at|to|for|on) *$", before)
        variable = not re.search(r"[A-Z0-9]|^[i-nxyz]$", shown)
        if named and (variable or (symbol and shown.split("(")[0] == to_unicode(symbol))):
            shown = ""
        text = before + shown + after
    return text


def _aside(match: re.Match[str]) -> str:
    """An acronym, a unit or a value goes; the "(inlet)" of "temperature (inlet)" stays."""
    inside = (match[1] or match[2] or match[3] or "").strip()
    return " " if _SAYS_NOTHING.match(inside) or is_unit(inside) else match[0]


def _translated(text: str) -> str:
    """Japanese puts the main noun last, as an English compound does, so word for word will do."""
    if text.isascii():
        return text
    pattern, english = _japanese()
    return pattern.sub(lambda match: english[match[0]], _LONG_VOWEL.sub("", text))


@cache
def _japanese() -> tuple[re.Pattern[str], dict[str, str]]:
    english = dict.fromkeys(_PARTICLES, "") | {
        _LONG_VOWEL.sub("", name): f" {translation} "
        for translation, names in lexicon().japanese.items()
        for name in names.split()
    }
    return re.compile("|".join(sorted(english, key=len, reverse=True))), english


@cache
def _synonyms() -> dict[str, list[str]]:
    return {
        spell(other): [spell(word) for word in usual.split()]
        for usual, others in lexicon().words.items()
        for other in others
    }
