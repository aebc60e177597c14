import pytest

from glossator.evaluation.closeness import closeness, field_words
from glossator.evaluation.metrics import score
from glossator.models.symbol_model import Answer
from glossator.records import Label, Record

TEXT = "the gas density $a$ (kg), the wall heat flux $b$, then $c$"
RECORD = Record(
    TEXT, (Label((16, 19), ((4, 15),), (21, 23)), Label((45, 48), ((30, 44),)), Label((55, 58)))
)
ANSWERS = [
    Answer((16, 19), ((4, 15),), (21, 23), 0.9),
    Answer((45, 48), ((35, 44),), None, 0.3, defined=False),
    Answer((55, 58), ((30, 34),), None, 0.6),
]


def test_scores():
    scores = score([RECORD], [ANSWERS])
    assert (scores.exact, scores.overlap) == (0.5, 1)
    assert (scores.precision, scores.recall, scores.f1, scores.unit_f1) == (0.5, 0.5, 0.5, 1)
    assert scores.two_piece_exact is None
    assert [(band.score, band.exact) for band in scores.calibration] == [(0.6, 0), (0.9, 1)]


def test_closeness_counts_the_given_definitions_only():
    assert field_words([RECORD]) == {"density", "wall", "heat", "flux"}
    found = closeness([RECORD], [ANSWERS], {"density"})
    assert (found.definitions, found.familiar_words) == (2, 0.5)
    assert found.expected_exact == pytest.approx(0.75)
