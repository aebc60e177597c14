"""Sentences whose names share words. Their two-piece definitions are rare in real text."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from glossator.document import Language, Span
from glossator.records import Label, Record
from glossator.training.symbols.pairs import Pair, Writer

_FRAMES: dict[Language, list[str]] = {
    "en": [
        "where @S are the @N, respectively.",
        "where @S are the @N.",
        "Here, @S denote the @N, respectively, and are taken from [1].",
        "in which @S represent respectively the @N.",
        "with @S being the @N.",
        "The @N are denoted by @S, respectively.",
        "The @N, @S, follow from Eq. 1.",
        "This depends on the @N (@S, respectively).",
        "@S are the @N, which are assumed constant.",
        "Let @S be the @N respectively.",
    ],
    "ja": [
        "ここで，@Sはそれぞれ@Nである．",
        "ただし、@Sは@Nを表す。",
        "@Nをそれぞれ@Sとする．",
        "@Nを@Sとすると、次の関係が成り立つ。",
        "@Sは，それぞれ@Nを示す．",
    ],
}
# Where a name parts into what is its own and what it may share with others.
_PARTING: dict[Language, list[re.Pattern[str]]] = {
    "en": [
        re.compile(r"([a-z-]+(?: [a-z]+)?)( )(of (?:the )?[a-z]+(?: [a-z]+)?)"),
        re.compile(r"([a-z-]{3,})( )([a-z]+(?: (?!of)[a-z]+){0,2})"),
    ],
    "ja": [re.compile(r"([\u30a1-\u30ff\u4e00-\u9fff]{2,6})()(の[\u30a1-\u30ff\u4e00-\u9fff]+)")],
}
_LINKING_WORD = re.compile(r"(?:of|in|at|to|for|from|on|per|by|with)\b")


class _Member(NamedTuple):
    symbol: str
    own: str


def coordinate(pairs: Sequence[Pair], seed: int) -> Iterator[Record]:
    """From "gas density" and "liquid density": "the gas and liquid density"."""
    rng = random.Random(seed)
    for (language, gap, shared), by_word in _groups(pairs).items():
        members = rng.sample(list(by_word.values()), len(by_word))
        while len(members) >= 2:
            count = min(len(members), rng.choice([2, 2, 2, 3]))
            yield _sentence([members.pop() for _ in range(count)], gap, shared, language, rng)


def _groups(pairs: Sequence[Pair]) -> dict[tuple[Language, str, str], dict[str, _Member]]:
    groups: dict[tuple[Language, str, str], dict[str, _Member]] = {}
    for pair in pairs:
        language = pair.definition.language
        matches = (pattern.fullmatch(pair.definition.text) for pattern in _PARTING[language])
        if match := next(filter(None, matches), None):
            own, gap, shared = match.groups()
            if shared.startswith("of ") or not _LINKING_WORD.match(shared):
                groups.setdefault((language, gap, shared), {})[own] = _Member(pair.symbol, own)
    return groups


def _sentence(
    members: list[_Member], gap: str, shared: str, language: Language, rng: random.Random
) -> Record:
    writer = Writer()
    for part in re.split("(@[SN])", rng.choice(_FRAMES[language])):
        if part == "@S":
            symbols = _listed(writer, [member.symbol for member in members], language)
        elif part == "@N":
            owns = _listed(writer, [member.own for member in members], language)
            writer.add(gap)
            common = writer.add(shared)
        else:
            writer.add(part)
    pieces = [*((own, common) for own in owns[:-1]), ((owns[-1][0], common[1]),)]
    writer.labels += map(Label, symbols, pieces)
    return writer.record(language)


def _listed(writer: Writer, items: list[str], language: Language) -> list[Span]:
    comma, last = (", ", " and ") if language == "en" else ("，", "と")
    spans = []
    for at, item in enumerate(items):
        writer.add("" if at == 0 else last if at == len(items) - 1 else comma)
        spans.append(writer.add(item))
    return spans
