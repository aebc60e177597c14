"""The linear model of a cue's sense, which votes beside the network."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from glossator.models.problem_model import CUE_FEATURES, Floats, cue_features
from glossator.passages import SENSES, Cue

_FEWEST = 500


def fit_senses(cues: Sequence[Cue], earlier: Floats | None) -> Floats:
    """With too few cues, the earlier weights stay, or else zeros that leave it to the network."""
    weights = np.zeros((CUE_FEATURES, len(SENSES)), np.float32)
    if len(cues) < _FEWEST or len({cue.sense for cue in cues}) < len(SENSES):
        return weights if earlier is None else earlier
    columns = DictVectorizer()
    features = (cue_features(one.sentences[1], one.cue).tolist() for one in cues)
    rows = columns.fit_transform(dict.fromkeys(own, 1) for own in features)
    model = LogisticRegression(fit_intercept=False, max_iter=300)
    weights[columns.feature_names_] = model.fit(rows, [SENSES.index(c.sense) for c in cues]).coef_.T
    return weights
