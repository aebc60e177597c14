"""Whatever the user types, as FTS5 expressions. Only terms reach them, never the typed text."""

import re

from glossator.library import terms
from glossator.notation import vocabulary

_LONGEST_NAME, _MOST_WORDS = 60, 24
_EMPTY_WORD = re.compile("(?i)an?|and|at|by|for|from|in|is|of|on|or|the|to|with")
_PARTICLE = re.compile("(?<=[^ぁ-ゟ])[のをがはにとで](?=[^ぁ-ゟ]|$)")
# Endings of a singular and of its plural.
_PLURALS = [
    ("", "s"), ("y", "ies"), ("s", "ses"), ("x", "xes"), ("ch", "ches"), ("sh", "shes"),
    ("o", "oes"), ("ix", "ices"), ("ex", "ices"), ("us", "i"), ("is", "es"), ("um", "a"),
    ("on", "a"), ("la", "lae"), ("lf", "lves"), ("fe", "ves"),
]  # fmt: skip


def all_of(parts: list[str]) -> str:
    return _joined(" AND ", parts)


def any_of(parts: list[str]) -> str:
    return _joined(" OR ", parts)


def as_symbol(text: str) -> str:
    return any_of([terms.symbol_term(latex) for latex in _spellings(text)])


def as_near_symbol(text: str) -> str:
    is_name = re.fullmatch(r"\$*[\w\\][\w\\{}^,]*\$*", text)
    return any_of([terms.near_terms(latex)[0] for latex in _spellings(text) if is_name])


def as_unit(text: str) -> str:
    return any_of(terms.unit_terms(text))


def as_words(field: str, text: str) -> list[str]:
    """An expression for each word that says something."""
    words = list(dict.fromkeys(terms.words(_PARTICLE.sub(" ", text))))
    telling = [word for word in words if not _EMPTY_WORD.fullmatch(word)] or words
    return [_word(field, word) for word in telling[:_MOST_WORDS]]


def as_meaning(text: str) -> list[str]:
    """Beside words, a symbol or a unit narrows the search: `density kg/m3`."""
    chunks = list(dict.fromkeys(text.split()))
    telling = [chunk for chunk in chunks if not _EMPTY_WORD.fullmatch(chunk)]
    if len(telling) < 2:
        return as_words(terms.MEANING, text)
    return [
        any_of([words, as_symbol(chunk), as_unit(chunk)])
        for chunk in telling[:_MOST_WORDS]
        if (words := all_of(as_words(terms.MEANING, chunk)))
    ]


def _word(field: str, word: str) -> str:
    if terms.is_japanese(word):
        return all_of([field + pair for pair in terms.pairs(word)[:_MOST_WORDS]])
    return any_of([field + form for form in _forms(word)])


def _forms(word: str) -> list[str]:
    """Every singular and plural that the word might have. Those that are no words match nothing."""
    endings = [*_PLURALS, *((plural, singular) for singular, plural in _PLURALS)]
    stems = ((word.removesuffix(old), new) for old, new in endings if word.endswith(old))
    forms = [stem + new for stem, new in stems]
    return [word, *(form for form in forms if min(len(form), len(word)) > 2)]


def _spellings(text: str) -> list[str]:
    r"""As LaTeX, and as people type: `rho_in` is `\rho_{in}`."""
    if len(text) > _LONGEST_NAME:
        return []
    latex = text.strip("$ ")
    named = re.sub(r"(?<![\\A-Za-z])[A-Za-z]+", _letter, latex)
    return [latex, named, re.sub(r"_([^\s{}_^]+)(?=\^|$)", r"_{\1}", named)]


def _letter(name: re.Match[str]) -> str:
    return "\\" * (f"\\{name[0]}" in vocabulary.LETTERS) + name[0]


def _joined(operator: str, parts: list[str]) -> str:
    """A field's mark alone is the term of nothing, and is left out."""
    kept = [part for part in dict.fromkeys(parts) if len(part) > 1]
    return f"({operator.join(kept)})" if kept else ""
