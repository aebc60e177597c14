"""The forms of self-training: which text is added, and with which labels."""

from collections.abc import Sequence
from math import tanh
from statistics import fmean
from typing import NamedTuple

from glossator.training.problems.setups.design import Input, Row

CONFIDENT = 1.386
"""The log-odds of 0.8."""
SWITCHES = "threshold", "soft", "balance", "committee"
TEXTS = "same-field", "same-field-few", "other-field"


class Variant(NamedTuple):
    """With nothing switched on, it is the published form."""

    threshold: bool = False
    soft: bool = False
    balance: bool = False
    committee: bool = False
    text: str | None = None

    @property
    def name(self) -> str:
        words = [*(switch for switch in SWITCHES if getattr(self, switch)), self.text]
        return "+".join(filter(None, words)) or "published"


PUBLISHED = Variant()
COMPARED = (
    PUBLISHED,
    *(Variant(**{switch: True}) for switch in SWITCHES),  # type: ignore[arg-type]
    *(Variant(text=text) for text in TEXTS),
    Variant(threshold=True, soft=True, balance=True, text="same-field"),
    Variant(soft=True, committee=True, text="same-field"),
)


def parse_variant(name: str) -> Variant:
    words = set(name.split("+")) - {"published"}
    texts = words - set(SWITCHES)
    if len(texts) > 1 or not texts.issubset(TEXTS):
        raise ValueError(
            f"{name!r} is no variant: give published, or join with + any of "
            f"{', '.join(SWITCHES)} and one of {', '.join(TEXTS)}"
        )
    threshold, soft, balance, committee = (switch in words for switch in SWITCHES)
    return Variant(threshold, soft, balance, committee, next(iter(texts), None))


def pseudo_label(
    variant: Variant, texts: Sequence[Input], scores: Sequence[float], labelled: Sequence[Row]
) -> list[Row]:
    """The rows to add, from the log-odds that a teacher gives the texts."""
    kept = [
        at for at, score in enumerate(scores) if not variant.threshold or abs(score) >= CONFIDENT
    ]
    if variant.balance:
        chosen = _balanced(scores, len(kept), fmean(row.target for row in labelled))
    else:
        chosen = {at: scores[at] for at in kept}
    return [Row(texts[at], _target(chosen[at], variant.soft)) for at in sorted(chosen)]


def _balanced(scores: Sequence[float], count: int, share: float) -> dict[int, float]:
    """The surest of each class, with the boundary moved so that `share` of them are positive."""
    ranked = sorted(range(len(scores)), key=lambda at: -scores[at])
    if not count:
        return {}
    boundary = scores[ranked[min(round(share * len(ranked)), len(ranked) - 1)]]
    positives = round(share * count)
    negatives = ranked[len(ranked) - (count - positives) :]
    # A tie with the boundary must not change its class.
    above = {at: max(scores[at] - boundary, 1e-3) for at in ranked[:positives]}
    return above | {at: min(scores[at] - boundary, 0) for at in negatives}


def _target(score: float, soft: bool) -> float:
    """A soft label has twice the teacher's log-odds: its own chances would teach it nothing."""
    return round((1 + tanh(score)) / 2, 4) if soft else float(score > 0)
