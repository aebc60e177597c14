"""The linear SVMs: on an encoder's embeddings as published, and on character n-grams."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from glossator.training.problems.setups.design import Answer, Input, Job


class Svm(NamedTuple):
    name: str
    features: Callable[[Sequence[Input], Sequence[Input]], tuple[Any, Any]]
    """A matrix for the inputs to learn from, and one for those that are asked."""

    def answer(self, job: Job) -> Answer:
        known, asked = self.features([row.text for row in job.rows], job.asked)
        # A soft label is the same row in both classes, with weights that sum to one.
        weighted = [
            (at, label, weight)
            for at, row in enumerate(job.rows)
            for label, weight in ((1, row.target), (0, 1 - row.target))
            if weight
        ]
        places, labels, weights = map(list, zip(*weighted, strict=True))
        with warnings.catch_warnings():
            # The published defaults include the limit on iterations.
            warnings.simplefilter("ignore", ConvergenceWarning)
            svm = LinearSVC(random_state=job.seed).fit(known[places], labels, weights)
        # Under the squared hinge a margin estimates 2p - 1, about half the log-odds.
        return Answer((2 * svm.decision_function(asked)).tolist())


def _ngram_features(known: Sequence[Input], asked: Sequence[Input]) -> tuple[Any, Any]:
    columns = TfidfVectorizer(analyzer=_ngrams, sublinear_tf=True)
    return columns.fit_transform(known), columns.transform(asked)


def _ngrams(text: Input) -> list[str]:
    """Of one to three characters, each marked with the part that it comes from."""
    return [
        f"{number}{part[at : at + size]}"
        for number, part in enumerate(f"^{part}$" for part in text)
        for size in (1, 2, 3)
        for at in range(len(part) - size + 1)
    ]


NGRAMS = Svm("SVM on character 1- to 3-grams", _ngram_features)
