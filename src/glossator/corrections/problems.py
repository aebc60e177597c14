"""One entry applied to the problems."""

from msgspec.structs import replace

from glossator.analysis import Analysis, Correction, Problem
from glossator.corrections.anchors import REWORDED, NoMatch, closest, likeness, pieces_of

_SAME_CONTENT = 0.8
"""Without its sentence to vouch for it, a problem must have kept most of its words."""


def correct_problem(analysis: Analysis, content: str, entry: Correction) -> Analysis:
    problems = analysis.problems
    old = _meant(problems, content, entry)
    if not entry.reject and not entry.text:
        added = () if old else (_added(analysis, content, entry.sentence or content),)
        return replace(analysis, problems=problems + added)
    if not old:
        raise NoMatch("no such problem was found in the paper")
    new = [_reworded(old, entry.text)] if entry.text else []
    at = problems.index(old)
    return replace(analysis, problems=(*problems[:at], *new, *problems[at + 1 :]))


def _meant(problems: tuple[Problem, ...], content: str, entry: Correction) -> Problem | None:
    def fit(problem: Problem) -> float:
        own = max(likeness(text, problem.content) for text in (content, entry.text) if text)
        anchor = likeness(entry.sentence, problem.sentence) if entry.sentence else 0
        return own + anchor if own >= _SAME_CONTENT or min(own, anchor) >= REWORDED else 0

    return max(filter(fit, problems), key=fit, default=None)


def _reworded(problem: Problem, text: str) -> Problem:
    """Words that the sentence lacks leave the old ones marked."""
    pieces = pieces_of(text, problem.sentence)
    pieces = pieces if len(pieces) == 1 else problem.pieces
    return replace(problem, content=text, pieces=pieces, score=1.0)


def _added(analysis: Analysis, content: str, anchor: str) -> Problem:
    sentence = closest(anchor, analysis.document.sentences, lambda one: one.text)
    if not sentence:
        raise NoMatch("the paper no longer has its sentence")
    whole = ((0, len(sentence.text)),)
    return _reworded(Problem("", sentence.text, whole, None, 1.0, sentence.location, None), content)
