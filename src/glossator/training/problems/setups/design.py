"""What each classifier of a set-up reads, and what it has to say."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from glossator.passages import TAGS, Cue

LabelSet = Literal["A", "B", "C"]
Input = tuple[str, ...]
"""One sentence or two."""

_POSITIVE = {"A": TAGS[:1], "B": TAGS[:2], "C": TAGS}
_READS = (0, 1), (1,), (1, 2)
"""The sentences that the classifier of each position is given."""


class Question(NamedTuple):
    """The job of one classifier. With no position it judges all three sentences, each alone."""

    position: int | None
    labels: LabelSet

    def inputs(self, windows: Sequence[Cue]) -> list[Input]:
        """Position by position, and within each in the order of the windows."""
        reads = [(0,), (1,), (2,)] if self.position is None else [_READS[self.position]]
        texts = [(*window.sentences, "") for window in windows]  # A text may end at the cue.
        return [tuple(text[at] for at in read) for read in reads for text in texts]

    def answers(self, windows: Sequence[Cue]) -> list[bool]:
        positions = range(3) if self.position is None else [self.position]
        return [window.tags[at] in _POSITIVE[self.labels] for at in positions for window in windows]


class Setup(NamedTuple):
    shared: bool
    labels: LabelSet

    @property
    def questions(self) -> list[Question]:
        return [Question(at, self.labels) for at in ((None,) if self.shared else range(3))]


SHARED, PER_POSITION = Setup(True, "C"), Setup(False, "C")
SETUPS = SHARED, Setup(False, "A"), Setup(False, "B"), PER_POSITION
"""With an SVM and with a fine-tuned encoder, these are the paper's eight."""


class Row(NamedTuple):
    text: Input
    target: float
    """The chance that the sentence is tagged: 0 or 1, but for a soft label."""


class Job(NamedTuple):
    """All that decides a model's answer."""

    train: list[Row]
    validation: list[Row]
    asked: list[Input]
    seed: int

    @property
    def rows(self) -> list[Row]:
        return self.train + self.validation


class Answer(NamedTuple):
    scores: list[float]
    """The log-odds of each input that was asked."""
    epochs: int | None = None


class Model(Protocol):
    @property
    def name(self) -> str:
        """With every setting that changes its answers, since results are kept under it."""

    def answer(self, job: Job) -> Answer: ...
