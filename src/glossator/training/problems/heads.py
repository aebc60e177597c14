"""The problem model's two networks: one reads a sentence alone, one judges it among others."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from glossator.models.problem_model import LINKS, PATTERNS, WIDTH
from glossator.passages import SENSES, TAGS

REACH = 2
"""So many sentences on either side bear on a sentence's state."""
_PAIR_WIDTH = 64


class SentenceNetwork(nn.Module):
    def __init__(self, body: Any) -> None:
        super().__init__()
        self.body = body
        hidden = body.config.hidden_size
        self.pool = nn.Linear(hidden, 1)
        self.vector = nn.Linear(2 * hidden, WIDTH)
        self.cue = nn.Linear(hidden, WIDTH)
        self.bounds = nn.Sequential(nn.Linear(hidden, WIDTH), nn.GELU(), nn.Linear(WIDTH, 2))

    def forward(self, ids: Tensor, positions: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """One sentence, as the exported graph reads it."""
        hidden = self.body(input_ids=ids[None], attention_mask=torch.ones_like(ids)[None])[0][0]
        return self.summary(hidden), self.cue(hidden[positions]), self.bounds(hidden)

    def summary(self, hidden: Tensor) -> Tensor:
        pooled = (self.pool(hidden).softmax(0) * hidden).sum(0)
        vector: Tensor = self.vector(torch.cat([hidden[0], pooled]))
        return vector


class ContextNetwork(nn.Module):
    """Reads a row for each sentence of a text. A row of zeros is a sentence that is not there."""

    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.ModuleList(_two_layers(3 * WIDTH, WIDTH) for _ in range(REACH))
        self.norm = nn.LayerNorm(WIDTH)
        self.problem = nn.Linear(WIDTH, 1)
        self.central = nn.Linear(WIDTH, 1)
        self.asks = nn.Linear(WIDTH, 2 * _PAIR_WIDTH)
        self.offers = nn.Linear(WIDTH, 2 * _PAIR_WIDTH)
        self.distance = nn.Parameter(torch.zeros(len(LINKS), _PAIR_WIDTH))
        self.rarity = nn.Parameter(-torch.tensor(LINKS).abs().float().log1p() - 1)
        self.link = nn.Linear(_PAIR_WIDTH, 1)
        self.sizes = [len(SENSES), 3, len(PATTERNS), 3 * len(TAGS)]
        self.cued = _two_layers(4 * WIDTH, sum(self.sizes))

    def forward(self, vectors: Tensor, rows: Tensor, cues: Tensor) -> tuple[Tensor, ...]:
        problem, central, links, *cued = self.logits(vectors, rows, cues)
        chances = problem.sigmoid(), central.sigmoid(), links.sigmoid()
        return *chances, *(logits.softmax(-1) for logits in cued)

    def logits(self, vectors: Tensor, rows: Tensor, cues: Tensor) -> tuple[Tensor, ...]:
        """In the order of a `Judgement`."""
        states = self._states(vectors)
        problem = self.problem(states)
        around = torch.cat([_with_neighbours(states)[rows], cues], -1)
        senses, tagged, patterns, tags = self.cued(around).split(self.sizes, -1)
        tagged = tagged + _with_neighbours(problem)[rows]
        patterns = patterns + tagged @ tagged.new_tensor(PATTERNS).T
        central = self.central(states[rows])[:, 0]
        links = self._links(states, rows)
        return problem[rows, 0], central, links, senses, patterns, tags.reshape(-1, 3, len(TAGS))

    def _states(self, vectors: Tensor) -> Tensor:
        there = vectors.abs().sum(-1, keepdim=True) > 0
        for layer in self.mix:
            vectors = (vectors + layer(_with_neighbours(vectors))) * there
        states: Tensor = self.norm(vectors) * there
        return states

    def _links(self, states: Tensor, rows: Tensor) -> Tensor:
        before, after = -min(LINKS), max(LINKS)
        offers = nn.functional.pad(self.offers(states), (0, 0, before, after))
        offer, key = offers[rows[:, None] + rows.new_tensor(LINKS) + before].chunk(2, -1)
        ask, query = self.asks(states[rows])[:, None].chunk(2, -1)
        links: Tensor = self.link(gelu(ask + offer + query * key + self.distance))[..., 0]
        return links + self.rarity


def _two_layers(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.GELU(), nn.Linear(WIDTH, outputs))


def _with_neighbours(rows: Tensor) -> Tensor:
    padded = nn.functional.pad(rows, (0, 0, 1, 1))
    return torch.cat([padded[:-2], padded[1:-1], padded[2:]], -1)
