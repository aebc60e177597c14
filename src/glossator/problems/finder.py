"""The problems in a run of sentences, be it a passage or a whole paper."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from glossator.document import Span
from glossator.models.problem_model import LINKS, Judgement, ProblemModel, Reading
from glossator.models.sentence_tokens import tokenise
from glossator.problems.cues import sense_of, tags_of
from glossator.problems.quote import content_of, solution_of

OPENING = 60
"""So many sentences are always read. After them the gate chooses, to save most of the time."""
_NEAR = range(-1, 3)
_WORTH_A_CLOSER_LOOK = 0.6
"""The share of the threshold that a sentence must reach before its neighbours are read."""


class Found(NamedTuple):
    sentence: int
    content: Span
    solution: int | None
    score: float
    central: float
    cue: str | None


class _Text:
    """Sentences, of which more and more get read."""

    def __init__(self, model: ProblemModel, sentences: Sequence[str]) -> None:
        self.model, self.sentences = model, sentences
        self.tokens = tokenise(model.tokenizer, sentences)
        self.passes = [model.passes(tokens) for tokens in self.tokens]
        self.readings: dict[int, Reading] = {}

    def candidates(self) -> Iterable[int]:
        return (at for at, (problem, _) in enumerate(self.passes) if problem or at < OPENING)

    def surroundings(self) -> Iterable[int]:
        """The neighbours of likely problems, and what may be their solutions further on."""
        for at in self._reaching(_WORTH_A_CLOSER_LOOK * self.model.threshold):
            for offset in LINKS:
                other = at + offset
                if 0 <= other < len(self.passes) and (offset in _NEAR or self.passes[other][1]):
                    yield other

    def problems(self) -> list[Found]:
        cues = self._cues()
        return [
            Found(
                at,
                content_of(self.sentences[at], self.readings[at]),
                solution_of(at, judgement, self.readings),
                float(judgement.problem),
                float(judgement.central),
                cues.get(at),
            )
            for at, judgement in self._reaching(self.model.threshold).items()
        ]

    def _reaching(self, score: float) -> dict[int, Judgement]:
        read = sorted(self.readings)
        judged = zip(read, self.model.judge(self.readings, [(n, None) for n in read]), strict=True)
        return {
            at: one for at, one in judged if one.problem >= score and self.sentences[at].strip()
        }

    def _cues(self) -> dict[int, str]:
        """For each sentence that a cue points at, that word."""
        asked = [(at, n) for at in sorted(self.readings) for n in range(len(self.tokens[at].cues))]
        words: dict[int, str] = {}
        for (at, n), one in zip(asked, self.model.judge(self.readings, asked), strict=True):
            text, cue = self.sentences[at], self.tokens[at].cues[n]
            if sense_of(self.model, one, text, cue) == "problematic":
                word = "".join(text[slice(*cue)].split())
                words |= {at + offset: word for offset, tag in enumerate(tags_of(one), -1) if tag}
        return words


def find_in(model: ProblemModel, runs: Sequence[Sequence[str]]) -> list[list[Found]]:
    texts = [_Text(model, sentences) for sentences in runs]
    for choose in (_Text.candidates, _Text.surroundings):
        wanted = [(text, at) for text in texts for at in set(choose(text)) - text.readings.keys()]
        readings = model.read([text.tokens[at] for text, at in wanted])
        for (text, at), reading in zip(wanted, readings, strict=True):
            text.readings[at] = reading
    return [text.problems() for text in texts]
