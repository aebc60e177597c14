"""Finding an entry's words again, in a paper that may have been revised."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from typing import TypeVar

from glossator.document import JAPANESE, Span

T = TypeVar("T")

REWORDED = 0.6
"""The likeness above which two texts are taken for versions of one."""

_TOKEN = re.compile(f"[{JAPANESE}]|[^\\W_{JAPANESE}]+")
_SHORTEST_PIECE = 2


class NoMatch(Exception):
    """Why an entry does not fit the paper."""


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())


def likeness(a: str, b: str) -> float:
    return SequenceMatcher(None, tokens(a), tokens(b), autojunk=False).ratio()


def closest(text: str, among: Iterable[T], text_of: Callable[[T], str]) -> T | None:
    """The one whose text is `text`, or a rewording of it."""
    own = set(tokens(text))
    sharing = (one for one in among if 2 * len(own & set(tokens(text_of(one)))) >= len(own))
    best = max(sharing, key=lambda one: likeness(text, text_of(one)), default=None)
    return best if best is not None and likeness(text, text_of(best)) >= REWORDED else None


def pieces_of(text: str, sentence: str, near: int = 0) -> tuple[Span, ...]:
    """Where `sentence` has `text`, whole or in two pieces: "inlet [and outlet] temperatures"."""
    text = text.strip()
    if spans := _spans(text, sentence):
        return (min(spans, key=lambda span: min(abs(end - near) for end in span)),)
    for cut in range(len(text) - _SHORTEST_PIECE, _SHORTEST_PIECE - 1, -1):
        seconds = _spans(text[cut:], sentence)
        pairs = [(a, b) for a in _spans(text[:cut], sentence) for b in seconds if a[1] < b[0]]
        if pairs:
            return min(pairs, key=lambda pair: pair[1][0] - pair[0][1])
    return ()


def _spans(text: str, sentence: str) -> list[Span]:
    words = r"\s+".join(map(re.escape, text.split()))
    found = re.finditer(f"(?i)(?<![A-Za-z]){words}(?![A-Za-z])", sentence) if words else ()
    return [match.span() for match in found]
