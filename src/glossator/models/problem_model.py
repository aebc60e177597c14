"""The problem model, whatever runs its networks: one reads a sentence, one judges it in context."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from glossator.document import Span
from glossator.models.sentence_tokens import Tokens

Floats = NDArray[np.float32]

WIDTH = 192
LINKS = (*range(41), -1, -2, -3, -4)
"""Where a solution may stand, counted from its problem, in the order in which it is looked for."""
PATTERNS = [tuple(bool(number >> at & 1) for at in range(3)) for number in range(8)]
"""Which of the three sentences around a cue are tagged."""
GATE_FEATURES = CUE_FEATURES = 1 << 16
_NEAR_CUE = 12


class Reading(NamedTuple):
    """One sentence, read alone."""

    tokens: Tokens
    vector: Floats
    cues: Floats
    """A vector for each of the tokens' `positions`."""
    bounds: Floats
    """For each token, the logits that the content starts and ends there."""


class Context(NamedTuple):
    vectors: Floats
    """A row for each sentence of the text; zeros where it was not read."""
    rows: NDArray[np.int64]
    """The sentences to judge."""
    cues: Floats
    """For each of `rows`, the vector of a cue in it, or zeros."""


class Judgement(NamedTuple):
    """Probabilities for one sentence. The last three mean something only for a cue."""

    problem: Floats
    central: Floats
    """That the paper is about this problem."""
    links: Floats
    """For each of `LINKS`, that the sentence there is the solution, if none before it is."""
    senses: Floats
    patterns: Floats
    tags: Floats
    """For each of the three sentences, which tag it has, if it has one."""


class ProblemModel(NamedTuple):
    tokenizer: Tokenizer
    run_sentences: Callable[[Sequence[Tokens]], Iterable[Sequence[Floats]]]
    run_context: Callable[[Context], Sequence[Floats]]
    gate: Floats
    """Linear weights for "may be a problem" and "may be a solution"."""
    senses: Floats
    """Linear weights for a cue's senses, from the characters beside it."""
    threshold: float

    def passes(self, tokens: Tokens) -> tuple[bool, bool]:
        problem, solution = self.gate[gate_features(tokens)].sum(0) > 0
        return bool(problem), bool(solution)

    def sense_chances(self, judgement: Judgement, text: str, cue: Span) -> Floats:
        """The network's and the linear model's, which err on different cues."""
        chances: Floats = np.sqrt(judgement.senses) * np.exp(
            self.senses[cue_features(text, cue)].sum(0)
        )
        chances /= chances.sum()
        return chances

    def read(self, sentences: Sequence[Tokens]) -> list[Reading]:
        outputs = zip(sentences, self.run_sentences(sentences), strict=True)
        return [Reading(tokens, *output) for tokens, output in outputs]

    def judge(
        self, readings: Mapping[int, Reading], asked: Sequence[tuple[int, int | None]]
    ) -> list[Judgement]:
        """`asked` holds the number of a sentence that was read, and of a cue in it or None."""
        if not asked:
            return []
        vectors = np.zeros((max(readings) + 1, WIDTH), np.float32)
        vectors[list(readings)] = [reading.vector for reading in readings.values()]
        nothing = np.zeros(WIDTH, np.float32)
        cues = [nothing if cue is None else readings[at].cues[cue] for at, cue in asked]
        rows = np.array([at for at, _ in asked], dtype=np.int64)
        outputs = self.run_context(Context(vectors, rows, np.stack(cues)))
        return [Judgement(*row) for row in zip(*outputs, strict=True)]


def gate_features(tokens: Tokens) -> NDArray[np.int64]:
    """Tokens and hashed pairs of them. Feature 0 is in every sentence, as the bias."""
    ids = tokens.ids
    hashed = np.concatenate([ids, ids[:-1] * 48271 + ids[1:] * 16807]) % (GATE_FEATURES - 1)
    return np.unique(np.append(hashed + 1, 0))


def cue_features(text: str, cue: Span) -> NDArray[np.int64]:
    """Hashed runs of characters: those that touch the cue, and short ones on either side."""
    before, word, after = (
        "".join(p.split()) for p in (text[: cue[0]], text[slice(*cue)], text[cue[1] :])
    )
    features = [word, f"{before[-1:]}_{after[:1]}"]
    for side, near in (("<", before[::-1][:_NEAR_CUE]), (">", after[:_NEAR_CUE])):
        features += [f"{side}{word}{near[:size]}" for size in range(1, 4)]
        features += [f"{side}_{near[:size]}" for size in range(1, 6)]
        features += [f"{side}{near[at : at + size]}" for size in (1, 2) for at in range(len(near))]
    return np.unique([crc32(one.encode(errors="replace")) % CUE_FEATURES for one in features])
