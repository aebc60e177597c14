"""The problem model as torch trains it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from glossator.models import folder as layout
from glossator.models.encoding import MAX_TOKENS
from glossator.models.problem_model import WIDTH, Context, Judgement
from glossator.models.sentence_tokens import Tokens, tokenise
from glossator.passages import Cue, Passage
from glossator.training.base import open_encoder, own_folder, placed
from glossator.training.export import load_weights, save_graph
from glossator.training.learner import Learner
from glossator.training.problems.heads import ContextNetwork, SentenceNetwork
from glossator.training.problems.lessons import UNKNOWN, Example, Lesson, end_to_end, make_example
from glossator.training.recipe import Recipe

_TOKENS_A_PASS = 800
_CONTENT_WEIGHT, _MINOR_WEIGHT = 0.5, 0.3


class ProblemNetwork(Learner):
    def __init__(self, body: Any, tokenizer: Tokenizer) -> None:
        super().__init__(body)
        self.tokenizer = tokenizer
        self.sentence, self.context = SentenceNetwork(body), ContextNetwork()

    def new_weights(self) -> list[tuple[list[nn.Parameter], int]]:
        return [([p for name, p in self.named_parameters() if not name.startswith("body.")], 5)]

    def teaches(self, record: Cue | Passage) -> bool:
        return isinstance(record, Cue) or bool(record.problems)

    def examples(self, records: Sequence[Cue | Passage]) -> list[Example]:
        made = (make_example(one, tokenise(self.tokenizer, one.sentences)) for one in records)
        return [example for example in made if example.lessons]

    def loss(self, examples: Sequence[Example]) -> Tensor:
        sentences, lessons = end_to_end(examples)
        hidden = self._read(sentences)
        with self.in_full_precision():
            nothing = torch.zeros(WIDTH, device=self.device)
            vectors = [
                self.sentence.summary(hidden[at]) if at in hidden else nothing
                for at in range(max(hidden) + 1)
            ]
            cues = [
                nothing if one.cue == UNKNOWN else self.sentence.cue(hidden[one.sentence][one.cue])
                for one in lessons
            ]
            gold = {
                name: torch.tensor(column, dtype=torch.long, device=self.device)
                for name, column in zip(Lesson._fields, zip(*lessons, strict=True), strict=True)
            }
            logits = self.context.logits(torch.stack(vectors), gold["sentence"], torch.stack(cues))
            contents = (
                _choice(self.sentence.bounds(hidden[one.sentence]).T, bounds)
                for one, bounds in zip(lessons, gold["bounds"], strict=True)
                if UNKNOWN not in one.bounds
            )
            return _context_loss(logits, gold) + _CONTENT_WEIGHT * sum(contents)

    def _read(self, sentences: dict[int, Tokens]) -> dict[int, Tensor]:
        """In passes of like length and few shapes, since padding would cost as much as the text."""
        waiting = sorted(sentences, key=lambda at: len(sentences[at].ids))
        hidden: dict[int, Tensor] = {}
        while waiting:
            length = -(-len(sentences[waiting[-1]].ids) // 4) * 4
            size = _TOKENS_A_PASS // length
            waiting, chosen = waiting[:-size], waiting[-size:]
            rows = [sentences[at].ids for at in chosen]
            ids, mask = (
                torch.as_tensor(np.stack([np.pad(row, (0, length - len(row))) for row in part]))
                for part in (rows, map(np.ones_like, rows))
            )
            states = self.body(input_ids=ids.to(self.device), attention_mask=mask.to(self.device))
            for at, row, state in zip(chosen, rows, states[0].float().unbind(), strict=True):
                hidden[at] = state[: len(row)]
        return hidden

    def save(self, folder: Path, bits: int) -> None:
        [tokens] = tokenise(self.tokenizer, ["The 問題 and the 課題 are two cues."])
        dim = torch.export.Dim
        sizes = {"ids": dim("tokens", max=MAX_TOKENS), "positions": dim("cues")}
        outputs = ["vector", "cue_vectors", "bounds"]
        save_graph(self.sentence, tokens, sizes, outputs, folder / layout.GRAPH, bits)
        text = Context(
            np.ones((7, WIDTH), np.float32), np.arange(5), np.ones((5, WIDTH), np.float32)
        )
        sizes = {"vectors": dim("sentences"), "rows": dim("asked"), "cues": dim("asked")}
        outputs = list(Judgement._fields)
        save_graph(self.context, text, sizes, outputs, folder / layout.CONTEXT_GRAPH, bits)


def open_network(recipe: Recipe) -> ProblemNetwork:
    network = ProblemNetwork(*open_encoder(recipe))
    if folder := own_folder(recipe):
        layout.read_manifest(folder, layout.ProblemManifest)
        load_weights(network.sentence, folder / layout.GRAPH)
        load_weights(network.context, folder / layout.CONTEXT_GRAPH)
    return placed(network)


def _context_loss(logits: Sequence[Tensor], gold: dict[str, Tensor]) -> Tensor:
    problem, central, links, senses, patterns, tags = logits
    minor = _yes_or_no(central, gold["central"]) + _choice(
        tags.flatten(0, 1), gold["tags"].flatten()
    )
    return (
        _yes_or_no(problem, gold["problem"])
        + _CONTENT_WEIGHT * _yes_or_no(links, gold["links"])
        + _choice(senses, gold["sense"])
        + _choice(patterns, gold["pattern"])
        + _MINOR_WEIGHT * minor
    )


def _yes_or_no(logits: Tensor, gold: Tensor) -> Tensor:
    known = gold != UNKNOWN
    return binary_cross_entropy_with_logits(logits[known], gold[known].float(), reduction="sum")


def _choice(logits: Tensor, gold: Tensor) -> Tensor:
    return cross_entropy(logits, gold, ignore_index=UNKNOWN, reduction="sum")
