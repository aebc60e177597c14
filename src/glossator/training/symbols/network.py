"""An encoder with a head: the symbol model as torch runs it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from glossator.models.encoding import KIND_COUNT, MAX_TOKENS, TARGET_TOKEN, Encoder, Window
from glossator.models.folder import GRAPH, SymbolManifest, read_manifest
from glossator.models.symbol_model import Output
from glossator.records import Record
from glossator.training.base import open_encoder, own_folder, placed
from glossator.training.export import load_weights, save_graph
from glossator.training.learner import Learner
from glossator.training.recipe import Recipe
from glossator.training.symbols.batches import Batch, Example, collate, make_examples
from glossator.training.symbols.heads import PointerHead, PublishedHead, Queries

_BATCH = 32


class Network(Learner):
    def __init__(self, body: Any, encoder: Encoder) -> None:
        """`body` is a Hugging Face encoder, and `encoder` holds its tokenizer."""
        super().__init__(body)
        self.encoder = encoder
        words = body.get_input_embeddings()
        self.kind_vectors = nn.Parameter(torch.zeros(KIND_COUNT, words.embedding_dim))
        # Kinds are learnt on the scale of the words, which differs between encoders.
        self.register_buffer("word_scale", words.weight.detach().std())
        head = PointerHead if encoder.method == "per-sentence" else PublishedHead
        self.head = head(body.config.hidden_size)

    def new_weights(self) -> list[tuple[list[nn.Parameter], int]]:
        return [(list(self.head.parameters()), 8), ([self.kind_vectors], 60)]

    def examples(self, records: Sequence[Record]) -> list[Example]:
        return list(make_examples(records, self.encoder))

    def teaches(self, record: Record) -> bool:
        return any(label.definition for label in record.symbols)

    def forward(self, ids: Tensor, kinds: Tensor, edges: Tensor, positions: Tensor) -> Any:
        """One window, as the exported graph reads it."""
        ids, kinds, edges = ids[None], kinds[None], edges[None]
        batch = Batch(ids, kinds, edges, torch.ones_like(ids), positions * 0, positions)
        return self.head(self._queries(batch))

    def loss(self, examples: Sequence[Example]) -> Tensor:
        """The cross-entropy, summed over the maths spans."""
        batch = collate([example.window for example in examples], self.device)
        gold = torch.tensor([answer for example in examples for answer in example.gold])
        queries = self._queries(batch)
        with self.in_full_precision():
            return self.head.loss(queries, gold.to(self.device))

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

    def save(self, folder: Path, bits: int) -> None:
        window = self.encoder.windows("Here $a$ and $b$ are two lengths.", [(5, 8), (13, 16)])[0]
        window = window._replace(positions=window.positions.repeat(2))  # A size of 1 is fixed.
        tokens, spans = torch.export.Dim("tokens", max=MAX_TOKENS), torch.export.Dim("spans")
        sizes = {"ids": tokens, "kinds": tokens, "edges": tokens, "positions": spans}
        save_graph(self, window, sizes, ["spans", "chances"], folder / GRAPH, bits)

    def _queries(self, batch: Batch) -> Queries:
        words = self.body.get_input_embeddings()(batch.ids)
        kinds = (
            self.kind_vectors[batch.kinds]
            * (batch.kinds > 0)[..., None]
            * self.get_buffer("word_scale")
        )
        hidden = self.body(inputs_embeds=words + kinds, attention_mask=batch.mask)[0]
        per_span = (tensor[batch.rows] for tensor in (batch.kinds, batch.edges, batch.mask))
        return Queries(hidden.float(), batch.rows, batch.positions, *per_span)


def open_network(recipe: Recipe) -> Network:
    if folder := own_folder(recipe):
        method = read_manifest(folder, SymbolManifest).method
        body, tokenizer = open_encoder(recipe)
        network = Network(body, Encoder(tokenizer, method))
        load_weights(network, folder / GRAPH)
    else:
        body, tokenizer = open_encoder(recipe, [TARGET_TOKEN] * (recipe.method == "per-symbol"))
        network = Network(body, Encoder(tokenizer, recipe.method))
    return placed(network)
