"""How a sentence becomes tokens. Training and inference share this, so they cannot drift apart."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from glossator.document import JAPANESE, Span, strip_dollars
from glossator.notation import Kind, read_formula
from glossator.notation.vocabulary import COMMANDS

Method = Literal["per-sentence", "per-symbol"]
"""Glossator's one pass a sentence, or the published method's one pass a symbol."""

TARGET_TOKEN = "[target]"
MAX_TOKENS = 192

KINDS: tuple[Kind, ...] = get_args(Kind)
KIND_COUNT = 1 + 2 * len(KINDS)
"""Text, then each kind of maths inline and displayed."""

STARTS, ENDS = 1, 2
"""Bits of `edges`: a piece may start, or end, at this token."""

# No token crosses a change of script or a punctuation mark, since definitions end there.
WORD = re.compile(
    rf" ?(?:[\u3041-\u309f]+|[\u30a1-\u30ff]+|[\u3400-\u9fff々]+|[^\W\d_{JAPANESE}]+|\d+|\S)"
)
_JAPANESE = re.compile(f"[{JAPANESE}]")
_STYLE = re.compile(r"\\(?:math[a-z]+|boldsymbol|d?dot|bar|hat|tilde|vec|underline|Delta(?= ))")
_COMMAND = re.compile(r"(?<!\\)(\\[A-Za-z]+)(\{\}|\{)?")
_BASE = re.compile(r"[A-Za-z]+")
_STAND_INS = {"number": "2", "unit": "kg", "fragment": "_"}


class Window(NamedTuple):
    """One pass of the model, which answers for the maths spans numbered `targets`."""

    ids: NDArray[np.int64]
    kinds: NDArray[np.int64]
    edges: NDArray[np.int64]
    positions: NDArray[np.int64]
    targets: list[int]
    offsets: list[Span]

    def characters(self, first: int, last: int) -> Span:
        return self.offsets[first][0], self.offsets[last][1]


class _Word(NamedTuple):
    text: str
    span: Span
    kind: int = 0


class _Token(NamedTuple):
    id: int
    kind: int
    edges: int
    span: Span


class Encoder:
    def __init__(self, tokenizer: Tokenizer, method: Method = "per-sentence") -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.method = method
        self._space = tokenizer.token_to_id("▁")
        wrapped = tokenizer.encode("a").ids
        self._first, self._last = (_Token(wrapped[at], 0, 0, (0, 0)) for at in (0, -1))

    def windows(self, text: str, spans: Sequence[Span]) -> list[Window]:
        if self.method == "per-sentence":
            placeholders = [_placeholder(text, span) for span in spans]
            return list(self._cut(self._tokens(text, placeholders), range(len(spans))))
        return [
            window
            for number, span in enumerate(spans)
            for window in self._cut(self._tokens(text, [_Word(TARGET_TOKEN, span, 1)]), [number])
        ]

    def _tokens(self, text: str, placeholders: list[_Word]) -> list[_Token]:
        words = list(_words(text, placeholders))
        encoding = self.tokenizer.encode(
            [word.text for word in words], is_pretokenized=True, add_special_tokens=False
        )
        parts: list[list[tuple[int, Span]]] = [[] for _ in words]
        for id_, at, span in zip(encoding.ids, encoding.word_ids, encoding.offsets, strict=True):
            # SentencePiece would put a space before each Japanese word.
            if parts[at or 0] and parts[at or 0][-1][0] == self._space:
                parts[at or 0].pop()
            parts[at or 0].append((id_, span))
        return [token for pair in zip(words, parts, strict=True) for token in _tokens_of(*pair)]

    def _cut(self, tokens: list[_Token], targets: Sequence[int]) -> Iterator[Window]:
        """Windows that overlap by half; each span is answered where it is nearest the middle."""
        size = MAX_TOKENS - 2
        step, final = size // 2, max(0, len(tokens) - size)
        positions = (at for at, token in enumerate(tokens) if token.kind)
        groups: dict[int, list[tuple[int, int]]] = {}
        for target, position in zip(targets, positions, strict=True):
            start = min(final, max(0, round(position / step - 1) * step))
            groups.setdefault(start, []).append((target, position - start + 1))
        for start, group in groups.items():
            ids, kinds, edges, offsets = zip(
                self._first, *tokens[start : start + size], self._last, strict=True
            )
            numbers, places = zip(*group, strict=True)
            a, b, c, d = (np.array(row, dtype=np.int64) for row in (ids, kinds, edges, places))
            yield Window(a, b, c, d, list(numbers), list(offsets))


def _placeholder(text: str, span: Span) -> _Word:
    """One token for the whole span: its base letter, with its kind beside it."""
    maths = text[slice(*span)]
    formula = read_formula(_COMMAND.sub(_plain, strip_dollars(maths)))
    base = _BASE.search(_STYLE.sub("", formula.targets[0])) if formula.targets else None
    name = base[0] if base else _STAND_INS.get(formula.kind, "X")
    kind = 1 + KINDS.index(formula.kind) + len(KINDS) * maths.startswith("$$")
    return _Word(" " + name, span, kind)


def _plain(command: re.Match[str]) -> str:
    """A macro that nothing expanded mostly styles its argument, or else is one symbol."""
    if command[1] in COMMANDS:
        return command[0]
    return "{" if command[2] == "{" else " x"


def _words(text: str, placeholders: list[_Word]) -> Iterator[_Word]:
    at = 0
    for placeholder in [*placeholders, None]:
        for match in WORD.finditer(text, at, placeholder.span[0] if placeholder else len(text)):
            yield _Word(match[0], match.span())
        if placeholder:
            yield placeholder
            at = placeholder.span[1]


def _tokens_of(word: _Word, parts: list[tuple[int, Span]]) -> Iterator[_Token]:
    if word.kind:
        yield _Token(parts[0][0], word.kind, STARTS | ENDS, word.span)
        return
    # Japanese has no spaces, so a piece may begin at any of its characters.
    anywhere = bool(_JAPANESE.search(word.text))
    offset, space = word.span[0], word.text[0] == " "
    for at, (id_, (start, end)) in enumerate(parts):
        starts = at == 0 or (anywhere and start >= parts[at - 1][1][1] > space)
        ends = at == len(parts) - 1 or (anywhere and space < end <= parts[at + 1][1][0])
        span = offset + max(start, space), offset + max(end, space + 1)
        yield _Token(id_, 0, STARTS * starts + ENDS * ends, span)
