"""Scores that mean what they say: of the answers scored 0.9, about nine in ten are exact."""

from collections.abc import Sequence

import numpy as np

from glossator.evaluation.metrics import Outcome
from glossator.models.symbol_model import Calibration, logit

_FEWEST_SPANS = 200


def calibrate(raw: Sequence[Outcome], otherwise: Calibration) -> Calibration:
    """Platt's method, on outcomes whose scores are the network's own probabilities."""
    # Only scores near or above the threshold are ever shown, so the fit is theirs.
    raw = [outcome for outcome in raw if outcome.answer.score > 0.1]
    if len(raw) < _FEWEST_SPANS:
        return otherwise
    inputs = np.array([[logit(outcome.answer.score), 1.0] for outcome in raw])
    right = np.array([outcome.exact for outcome in raw])
    prior = weights = np.array([1.0, 0.0])
    # Newton's method diverges on overconfident scores. With the greatest possible curvature in
    # place of the true one, every step descends. A weak prior keeps the weights finite.
    step = np.linalg.inv(inputs.T @ inputs / 4 + np.eye(2))
    for _ in range(1000):
        scores = 1 / (1 + np.exp(-inputs @ weights))
        weights = weights - step @ (inputs.T @ (scores - right) + weights - prior)
    return Calibration(round(float(weights[0]), 4), round(float(weights[1]), 4))
