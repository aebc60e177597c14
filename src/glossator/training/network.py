"""An encoder with a head: the symbol model as torch runs it."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from glossator.models.encoding import KIND_COUNT, Encoder, Window
from glossator.models.symbol_model import Output
from glossator.training.batches import Batch, Example, collate
from glossator.training.heads import PointerHead, PublishedHead, Queries

_BATCH = 32


class Network(nn.Module):
    def __init__(self, body: Any, encoder: Encoder) -> None:
        """`body` is a Hugging Face encoder, and `encoder` holds its tokenizer."""
        super().__init__()
        self.body = body
        self.encoder = encoder
        words = body.get_input_embeddings()
        self.kind_vectors = nn.Parameter(torch.zeros(KIND_COUNT, words.embedding_dim))
        # Kinds are learnt on the scale of the words, which differs between encoders.
        self.register_buffer("word_scale", words.weight.detach().std())
        head = PointerHead if encoder.method == "per-sentence" else PublishedHead
        self.head = head(body.config.hidden_size)

    @property
    def device(self) -> torch.device:
        return self.kind_vectors.device

    def forward(self, ids: Tensor, kinds: Tensor, edges: Tensor, positions: Tensor) -> Any:
        """One window, as the exported graph reads it."""
        ids, kinds, edges = ids[None], kinds[None], edges[None]
        batch = Batch(ids, kinds, edges, torch.ones_like(ids), positions * 0, positions)
        return self.head(self._queries(batch))

    def loss(self, examples: Sequence[Example]) -> Tensor:
        """The cross-entropy, summed over the maths spans."""
        batch = collate([example.window for example in examples], self.device)
        gold = torch.tensor([answer for example in examples for answer in example.gold])
        return self.head.loss(self._queries(batch), gold.to(self.device))

    @torch.no_grad()
    def run(self, windows: Sequence[Window]) -> list[Output]:
        self.eval()
        order = sorted(range(len(windows)), key=lambda at: len(windows[at].ids))
        outputs: dict[int, Output] = {}
        for start in range(0, len(order), _BATCH):
            chosen = order[start : start + _BATCH]
            batch = collate([windows[at] for at in chosen], self.device)
            spans, chances = self.head(self._queries(batch))
            for row, at in enumerate(chosen):
                own = batch.rows == row
                outputs[at] = spans[own].tolist(), chances[own].tolist()
        return [outputs[at] for at in range(len(windows))]

    def _queries(self, batch: Batch) -> Queries:
        words = self.body.get_input_embeddings()(batch.ids)
        kinds = (
            self.kind_vectors[batch.kinds]
            * (batch.kinds > 0)[..., None]
            * self.get_buffer("word_scale")
        )
        hidden = self.body(inputs_embeds=words + kinds, attention_mask=batch.mask)[0]
        per_span = (tensor[batch.rows] for tensor in (batch.kinds, batch.edges, batch.mask))
        return Queries(hidden, batch.rows, batch.positions, *per_span)
