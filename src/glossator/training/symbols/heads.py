"""The heads that point at a definition: Glossator's, and the published method's."""

from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, gelu

from glossator.models.encoding import ENDS, STARTS

WIDTH = 128
REACH = 24
"""Distances in tokens are told apart up to this far."""
IMPOSSIBLE = -1e4


class Queries(NamedTuple):
    """A row for each maths span: the tokens of its sentence, and its place among them."""

    hidden: Tensor
    """The encoder's output, a row for each sentence."""
    rows: Tensor
    positions: Tensor
    kinds: Tensor
    edges: Tensor
    mask: Tensor


class Distance(nn.Module):
    def __init__(self, reach: int, width: int = WIDTH) -> None:
        super().__init__()
        self.reach = reach
        self.table = nn.Parameter(torch.zeros(2 * reach + 1, width))

    def forward(self, distance: Tensor) -> Tensor:
        return self.table[distance.clamp(-self.reach, self.reach) + self.reach]


class SpanScorer(nn.Module):
    """Scores every span at once. The span (0, 0), on the opening token, means "none"."""

    def __init__(self, rank: int = 16) -> None:
        super().__init__()
        self.rank = rank
        self.project = nn.Linear(WIDTH, 2 + 2 * rank)
        self.none = nn.Linear(2 * WIDTH, 1)
        self.length = Distance(REACH, 1)

    def forward(self, states: Tensor, queries: Queries, after: Tensor) -> Tensor:
        """Logits of the spans that start past the token `after`, flattened."""
        at = torch.arange(states.shape[1], device=states.device)
        start, end, left, right = self.project(states).split([1, 1, self.rank, self.rank], -1)
        length = at[None, :] - at[:, None]
        scores = left @ right.transpose(1, 2) / self.rank**0.5 + self.length(length)[..., 0]
        no_start = (queries.edges % ENDS != STARTS) | (at <= after[:, None])
        scores = scores + start + IMPOSSIBLE * no_start[:, :, None] + IMPOSSIBLE * (length < 0)
        scores = scores + (end[..., 0] + IMPOSSIBLE * (queries.edges < ENDS))[:, None, :]
        none = self.none(torch.cat([states[:, 0], _pick(states, queries.positions)], -1))
        return torch.cat([none, scores.flatten(1)[:, 1:]], 1)


class PointerHead(nn.Module):
    """A first piece for every maths span; then, given that piece, a second piece and a unit.

    The encoder runs once. What depends on the span is a narrow network on top of it, which
    sees how many tokens and how many maths spans lie between the span and each token.
    """

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.token = nn.Linear(hidden, 2 * WIDTH)
        self.symbol = nn.Linear(hidden, 2 * WIDTH)
        self.tokens_between = Distance(REACH)
        self.maths_between = Distance(8)
        self.mix = nn.ModuleList(Neighbours() for _ in range(2))
        self.given_start = nn.Linear(WIDTH, WIDTH)
        self.given_end = nn.Linear(WIDTH, WIDTH)
        self.from_end = Distance(REACH)
        self.remix = Neighbours()
        self.first, self.second, self.unit = SpanScorer(), SpanScorer(), SpanScorer()

    def forward(self, queries: Queries) -> tuple[Tensor, Tensor]:
        """The three best spans, their probabilities, and that of having a definition at all."""
        states = self._states(queries)
        size = states.shape[1]
        first = self.first(states, queries, queries.rows * 0).softmax(1)
        chance, best = first[:, 1:].max(1)
        best = best + 1
        rest = [logits.softmax(1).max(1) for logits in self._rest(states, queries, best)]
        spans = torch.stack([best, *(found.indices for found in rest)], 1)
        chances = torch.stack([chance, *(found.values for found in rest), 1 - first[:, 0]], 1)
        return torch.stack(_ends(spans, size), -1), chances

    def loss(self, queries: Queries, gold: Tensor) -> Tensor:
        states = self._states(queries)
        flat = gold[..., 0] * states.shape[1] + gold[..., 1]
        loss = cross_entropy(
            self.first(states, queries, queries.rows * 0), flat[:, 0], reduction="sum"
        )
        defined = flat[:, 0] > 0
        if defined.any():
            some = Queries(queries.hidden, *(tensor[defined] for tensor in queries[1:]))
            for at, logits in enumerate(self._rest(states[defined], some, flat[defined, 0]), 1):
                loss = loss + cross_entropy(logits, flat[defined, at], reduction="sum")
        return loss

    def _states(self, queries: Queries) -> Tensor:
        at = torch.arange(queries.hidden.shape[1], device=queries.rows.device)
        token, key = self.token(queries.hidden)[queries.rows].chunk(2, -1)
        own = queries.hidden[queries.rows, queries.positions]
        symbol, query = self.symbol(own)[:, None].chunk(2, -1)
        maths_so_far = (queries.kinds > 0).long().cumsum(1)
        maths_between = maths_so_far - maths_so_far.gather(1, queries.positions[:, None])
        states = token + symbol + key * query + self.maths_between(maths_between)
        states = states + self.tokens_between(at - queries.positions[:, None])
        for layer in self.mix:
            states = layer(states, queries.mask)
        return cast(Tensor, states)

    def _rest(self, states: Tensor, queries: Queries, first: Tensor) -> tuple[Tensor, Tensor]:
        size = states.shape[1]
        start, end = _ends(first, size)
        given = self.given_start(_pick(states, start)) + self.given_end(_pick(states, end))
        distance = torch.arange(size, device=states.device) - end[:, None]
        states = self.remix(states + given[:, None] + self.from_end(distance), queries.mask)
        return self.second(states, queries, end + 1), self.unit(states, queries, end * 0)


class Neighbours(nn.Module):
    """A residual layer in which each token sees the one on either side."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.inner = nn.Linear(3 * WIDTH, WIDTH)
        self.outer = nn.Linear(WIDTH, WIDTH)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        padded = nn.functional.pad(self.norm(states) * mask[..., None], (0, 0, 1, 1))
        near = torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], -1)
        mixed: Tensor = states + self.outer(gelu(self.inner(near)))
        return mixed


class PublishedHead(nn.Module):
    """A start and an end for the one marked symbol, which is taken to have a definition."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.ends = nn.Linear(hidden, 2)

    def forward(self, queries: Queries) -> tuple[Tensor, Tensor]:
        start, end = (logits.softmax(1) for logits in self._logits(queries))
        size = start.shape[1]
        chance, best = (start[:, :, None] * end[:, None, :]).triu().flatten(1).max(1)
        spans = torch.stack([best, best * 0, best * 0], 1)
        sure = torch.ones_like(chance)
        return torch.stack(_ends(spans, size), -1), torch.stack([chance, *[sure] * 3], 1)

    def loss(self, queries: Queries, gold: Tensor) -> Tensor:
        start, end = self._logits(queries)
        starts = cross_entropy(start, gold[:, 0, 0], reduction="sum")
        return (starts + cross_entropy(end, gold[:, 0, 1], reduction="sum")) / 2

    def _logits(self, queries: Queries) -> tuple[Tensor, Tensor]:
        start, end = self.ends(queries.hidden)[queries.rows].unbind(-1)
        return (
            start + IMPOSSIBLE * (queries.edges % ENDS != STARTS),
            end + IMPOSSIBLE * (queries.edges < ENDS),
        )


def _ends(flat: Tensor, size: int) -> tuple[Tensor, Tensor]:
    start = flat // size
    return start, flat - start * size  # The exporter cannot take % of a size that varies.


def _pick(states: Tensor, positions: Tensor) -> Tensor:
    return states.gather(1, positions[:, None, None].expand(-1, 1, states.shape[2]))[:, 0]
