"""How a sentence becomes tokens for the problem model. Training and inference share this."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from glossator.document import JAPANESE, Span, find_maths
from glossator.models.encoding import MAX_TOKENS

_CUE = re.compile(r"[問課]\s*題")
# What a hard line break leaves inside Japanese text.
_GAP = re.compile(rf"(?<=[{JAPANESE}])\s+(?=[{JAPANESE}])")


class Tokens(NamedTuple):
    ids: NDArray[np.int64]
    offsets: list[Span]
    """The characters of each token; none for the first and the last."""
    cues: list[Span]
    positions: NDArray[np.int64]
    """The token of each cue, and one more, since a graph takes no empty list."""

    def at(self, character: int) -> int:
        """The token that holds or follows a character; the last, where the sentence was cut."""
        ends = (at for at, (_, end) in enumerate(self.offsets) if end > character)
        return next(ends, max(len(self.offsets) - 2, 0))

    def with_cues(self, cues: list[Span]) -> "Tokens":
        positions = np.array([*(self.at(start) for start, _ in cues), 0], dtype=np.int64)
        return self._replace(cues=cues, positions=positions)


def find_cues(text: str) -> list[Span]:
    """Each 問題 and 課題."""
    return [match.span() for match in _CUE.finditer(text)]


def tokenise(tokenizer: Tokenizer, texts: Sequence[str]) -> list[Tokens]:
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    plain = list(map(_plain, texts))
    encodings = tokenizer.encode_batch([text for text, _ in plain])
    return [
        _tokens(encoding, *cleaned).with_cues(find_cues(text))
        for text, cleaned, encoding in zip(texts, plain, encodings, strict=True)
    ]


def _plain(text: str) -> tuple[str, list[Span]]:
    """The text with X for each piece of maths, and where each of its characters came from."""
    characters = list(text)
    origins = [(at, at + 1) for at in range(len(text))]
    for start, end in (gap.span() for gap in _GAP.finditer(text)):
        characters[start:end] = [""] * (end - start)
    for start, end in find_maths(text):
        characters[start:end] = ["X"] + [""] * (end - start - 1)
        origins[start] = start, end
    return "".join(characters), [o for o, kept in zip(origins, characters, strict=True) if kept]


def _tokens(encoding: Encoding, plain: str, origins: list[Span]) -> Tokens:
    def origin(start: int, end: int) -> Span:
        start = end - len(plain[start:end].lstrip())
        return (origins[start][0], origins[end - 1][1]) if start < end else (0, 0)

    ids = np.array(encoding.ids, dtype=np.int64)
    return Tokens(ids, [origin(*span) for span in encoding.offsets], [], ids[:0])
