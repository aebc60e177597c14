"""From the model's numbers to a problem's content and its solution."""

import re
from collections.abc import Container

import numpy as np

from glossator.document import Span
from glossator.models.problem_model import LINKS, Judgement, Reading

_INSIDE_A_WORD = re.compile(r"[A-Za-z0-9]{2}|[\u30a1-\u30fa\u30fc]{2}")
_MARKS = ",.;:，．、。"


def content_of(text: str, reading: Reading) -> Span:
    """The likeliest run of whole words."""
    offsets = reading.tokens.offsets
    starts = [a < b and _is_edge(text, a) and text[a] not in _MARKS for a, b in offsets]
    ends = [a < b and _is_edge(text, b) and text[b - 1] not in _MARKS for a, b in offsets]
    scores = reading.bounds[:, :1] + reading.bounds[:, 1]
    allowed = np.triu(np.outer(starts, ends))
    if not allowed.any():
        return 0, len(text)
    first, last = divmod(int(np.where(allowed, scores, -np.inf).argmax()), len(offsets))
    return offsets[first][0], offsets[last][1]


def _is_edge(text: str, at: int) -> bool:
    return not at or not _INSIDE_A_WORD.fullmatch(text, at - 1, at + 1)


def solution_of(sentence: int, judgement: Judgement, read: Container[int]) -> int | None:
    """The sentence most likely to be the first to answer the problem, or None if that is."""
    chances: dict[int | None, float] = {}
    unanswered = 1.0
    for offset, link in zip(LINKS, judgement.links.tolist(), strict=True):
        if sentence + offset in read:
            chances[sentence + offset] = unanswered * link
            unanswered *= 1 - link
    chances[None] = unanswered
    return max(chances, key=chances.__getitem__)
