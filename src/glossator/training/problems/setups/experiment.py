"""A set-up trained and scored for one seed, with or without self-training."""

import random
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from glossator.passages import Cue
from glossator.training.problems.setups.design import Answer, Job, Model, Question, Row, Setup
from glossator.training.problems.setups.linear import NGRAMS
from glossator.training.problems.setups.results import Results
from glossator.training.problems.setups.variants import Variant, pseudo_label
from glossator.training.problems.setups.windows import Windows
from glossator.training.stages import split

_VALIDATION, _ADDED_VALIDATION = 27 / 106, 1 / 5
"""The paper's shares, of the labelled windows and of the added ones."""


class Score(NamedTuple):
    accuracy: list[float]
    """On the sentence before, the cue's, the one after, every sentence, and all three at once."""
    epochs: list[int | None]
    """What tuning chose for each classifier."""


class Experiment(NamedTuple):
    windows: Windows
    labelled: int
    results: Results

    def score(self, model: Model | None, setup: Setup, variant: Variant | None, seed: int) -> Score:
        """With no model, the majority class's. With no variant, before self-training."""
        test = self.windows.test
        answers = [self._answer(model, question, variant, seed) for question in setup.questions]
        given = np.array([answer.scores for answer in answers]) > 0
        right = (given == [question.answers(test) for question in setup.questions]).reshape(3, -1)
        accuracy = [*right.mean(1), right.mean(), right.all(0).mean()]
        return Score(list(map(float, accuracy)), [answer.epochs for answer in answers])

    def job(self, question: Question, seed: int) -> Job:
        """The seed draws the labelled windows, and the part of them to tune on."""
        drawn = random.Random(seed).sample(self.windows.train, self.labelled)
        train, validation = split(drawn, _VALIDATION, seed)
        asked = question.inputs(self.windows.test)
        return Job(_rows(question, train), _rows(question, validation), asked, seed)

    def _answer(
        self, model: Model | None, question: Question, variant: Variant | None, seed: int
    ) -> Answer:
        job = self.job(question, seed)
        if model is None:
            return Answer([fmean(row.target for row in job.rows) - 0.5] * len(job.asked))
        if added := variant and self._added(model, question, variant, job):
            random.Random(seed).shuffle(added)
            cut = round(_ADDED_VALIDATION * len(added))
            job = job._replace(
                train=job.train + added[cut:], validation=job.validation + added[:cut]
            )
            return self.results.answer(model, job)
        scores, epochs = self._teacher(model, question, job)
        return Answer(scores[: len(job.asked)], epochs)

    def _teacher(self, model: Model, question: Question, job: Job) -> Answer:
        """It answers for the test and then for every unlabelled window, so it is trained once."""
        asked = job.asked + question.inputs(self.windows.unlabelled)
        return self.results.answer(model, job._replace(asked=asked))

    def _added(self, model: Model, question: Question, variant: Variant, job: Job) -> list[Row]:
        unlabelled, chosen = self.windows.unlabelled, self.windows.chosen(variant.text)
        teachers = [model, NGRAMS] if variant.committee else [model]
        votes = [self._teacher(one, question, job).scores[len(job.asked) :] for one in teachers]
        scores = np.mean(votes, 0).reshape(-1, len(unlabelled))[:, chosen].flatten().tolist()
        return pseudo_label(
            variant, question.inputs([unlabelled[at] for at in chosen]), scores, job.rows
        )


def _rows(question: Question, windows: Sequence[Cue]) -> list[Row]:
    return list(map(Row, question.inputs(windows), map(float, question.answers(windows))))
