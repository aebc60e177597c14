"""The linear gate that says which sentences of a long paper are worth the encoder's time."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from tokenizers import Tokenizer

from glossator.models.problem_model import GATE_FEATURES, Floats, gate_features
from glossator.models.sentence_tokens import tokenise
from glossator.passages import Passage

RECALL = 0.9, 0.7
"""Of problems, and of solutions. Those near their problem are read in any case."""
_FEWEST = 500


def fit_gate(passages: Sequence[Passage], tokenizer: Tokenizer) -> Floats | None:
    """None where the problems are too few to learn it from."""
    passages = [one for one in passages if one.judged is None]
    if sum(problem.solution is not None for one in passages for problem in one.problems) < _FEWEST:
        return None
    sentences = tokenise(tokenizer, [text for one in passages for text in one.sentences])
    columns = DictVectorizer()
    rows = columns.fit_transform(dict.fromkeys(gate_features(t).tolist(), 1) for t in sentences)
    gate = np.zeros((GATE_FEATURES, 2), np.float32)
    for column, (role, recall) in enumerate(zip(("sentence", "solution"), RECALL, strict=True)):
        gold = np.array([
            any(getattr(problem, role) == at for problem in one.problems)
            for one in passages
            for at in range(len(one.sentences))
        ])  # fmt: skip
        model = LogisticRegression(C=0.1, fit_intercept=False, max_iter=300)
        # Sentences that it was fitted on would promise too much recall.
        unseen = cross_val_predict(model, rows, gold, method="decision_function")
        gate[columns.feature_names_, column] = model.fit(rows, gold).coef_[0]
        gate[0, column] -= np.quantile(unseen[gold], 1 - recall)
    return gate


def open_gate() -> Floats:
    """One that lets every sentence through."""
    return np.ones((GATE_FEATURES, 2), np.float32)
