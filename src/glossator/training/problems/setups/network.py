"""An encoder with one output: whether a sentence states the problem."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from glossator.models.sentence_tokens import tokenise
from glossator.training.fit import fast_precision
from glossator.training.learner import Learner
from glossator.training.problems.setups.design import Input, Row

_READ_AT_ONCE = 16
_PADDING = -1


class Example(NamedTuple):
    ids: Tensor
    segments: Tensor
    """For each token, 0 in the first sentence and 1 in the second."""
    target: float
    positive: bool = True
    """Every example is drawn in every epoch."""
    answers: int = 1

    @property
    def length(self) -> int:
        return len(self.ids)


class Classifier(Learner):
    def __init__(self, body: Any, tokenizer: Tokenizer) -> None:
        super().__init__(body)
        self.tokenizer = tokenizer
        self.head = nn.Linear(2 * body.config.hidden_size, 1)
        nn.init.zeros_(self.head.weight)
        self._ids: dict[str, Tensor] = {}

    def new_weights(self) -> list[tuple[list[nn.Parameter], int]]:
        return [(list(self.head.parameters()), 10)]

    def teaches(self, record: Row) -> bool:
        return True

    def examples(self, records: Sequence[Row]) -> list[Example]:
        new = list({text for row in records for text in row.text} - self._ids.keys())
        for text, tokens in zip(new, tokenise(self.tokenizer, new), strict=True):
            self._ids[text] = torch.as_tensor(tokens.ids)
        return list(map(self._example, records))

    def loss(self, examples: Sequence[Example]) -> Tensor:
        logits = self.head(self._means(examples).flatten(1))[:, 0].float()
        targets = logits.new_tensor([example.target for example in examples])
        return binary_cross_entropy_with_logits(logits, targets, reduction="sum")

    @torch.no_grad()
    def read(self, texts: Sequence[Input]) -> Tensor:
        """For each input, the mean state of its first sentence and that of its second."""
        self.eval()
        with fast_precision(self.device):
            means = dict(self._read(self.examples([Row(text, 0) for text in texts])))
        return torch.stack([means[at] for at in range(len(texts))])

    def _read(self, examples: Sequence[Example]) -> Iterator[tuple[int, Tensor]]:
        order = sorted(range(len(examples)), key=lambda at: examples[at].length)
        for start in range(0, len(order), _READ_AT_ONCE):
            batch = order[start : start + _READ_AT_ONCE]
            yield from zip(batch, self._means([examples[at] for at in batch]), strict=True)

    def _example(self, row: Row) -> Example:
        # A second sentence goes without its opening token: [CLS] one [SEP] two [SEP].
        parts = [self._ids[text][number:] for number, text in enumerate(row.text)]
        segments = [torch.full_like(part, number) for number, part in enumerate(parts)]
        return Example(torch.cat(parts), torch.cat(segments), row.target)

    def _means(self, examples: Sequence[Example]) -> Tensor:
        ids = pad_sequence([one.ids for one in examples], True).to(self.device)
        segments = pad_sequence([one.segments for one in examples], True, _PADDING).to(self.device)
        inputs = {"input_ids": ids, "attention_mask": (segments != _PADDING).long()}
        if getattr(self.body.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = segments.clamp(min=0)
        masks = torch.stack([segments == 0, segments == 1], 1).float()
        sums: Tensor = masks @ self.body(**inputs)[0]
        return sums / masks.sum(-1, keepdim=True).clamp(min=1)
