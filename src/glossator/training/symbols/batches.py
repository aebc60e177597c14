"""Labelled records as tensors."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from glossator.document import Span
from glossator.models.encoding import ENDS, STARTS, Encoder, Window
from glossator.records import Label, Record

_NONE = (0, 0)


class Example(NamedTuple):
    window: Window
    gold: list[list[Span]]
    """For each target, the first and last token of its two pieces and its unit."""

    @property
    def positive(self) -> bool:
        return any(answer[0] != _NONE for answer in self.gold)

    @property
    def length(self) -> int:
        return len(self.window.ids)

    @property
    def answers(self) -> int:
        return len(self.gold)


class Batch(NamedTuple):
    ids: Tensor
    kinds: Tensor
    edges: Tensor
    mask: Tensor
    rows: Tensor
    positions: Tensor


def make_examples(records: Iterable[Record], encoder: Encoder) -> Iterator[Example]:
    for record in records:
        labels = record.symbols
        if encoder.method == "per-symbol":  # The published task has no "not defined".
            labels = tuple(label for label in labels if label.definition)
        for window in encoder.windows(record.text, [label.span for label in labels]):
            answers = [_answer(window, labels[target]) for target in window.targets]
            if kept := [at for at, answer in enumerate(answers) if answer]:
                targets = [window.targets[at] for at in kept]
                window = window._replace(positions=window.positions[kept], targets=targets)
                yield Example(window, [answers[at] for at in kept])


def _answer(window: Window, label: Label) -> list[Span]:
    """Empty where the window does not hold the definition."""
    pieces = [_tokens(window, piece) for piece in sorted(label.definition)]
    if _NONE in pieces:
        return []
    if len(pieces) > 1 and pieces[1][0] <= pieces[0][1] + 1:
        pieces[:2] = [(pieces[0][0], pieces[1][1])]
    first, second = [*pieces, _NONE, _NONE][:2]
    return [first, second, _tokens(window, label.unit) if label.unit else _NONE]


def _tokens(window: Window, span: Span) -> Span:
    """The first and last token of the shortest run of whole words that covers the span."""
    starts = [
        at for at in np.flatnonzero(window.edges & STARTS) if window.offsets[at][0] <= span[0]
    ]
    ends = [at for at in np.flatnonzero(window.edges & ENDS) if window.offsets[at][1] >= span[1]]
    return (int(starts[-1]), int(ends[0])) if starts and ends and starts[-1] <= ends[0] else _NONE


def collate(windows: Sequence[Window], device: torch.device) -> Batch:
    def padded(rows: Iterable[object]) -> Tensor:
        return pad_sequence([torch.as_tensor(row) for row in rows], batch_first=True)

    tensors = (
        padded(window.ids for window in windows),
        padded(window.kinds for window in windows),
        padded(window.edges for window in windows),
        padded(np.ones_like(window.ids) for window in windows),
        torch.tensor([row for row, window in enumerate(windows) for _ in window.targets]),
        torch.as_tensor(np.concatenate([window.positions for window in windows])),
    )
    return Batch(*(tensor.to(device) for tensor in tensors))
