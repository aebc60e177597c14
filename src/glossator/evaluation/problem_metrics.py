"""How well answers match the labels of cue and passage records."""

from collections.abc import Sequence, Set

from msgspec import Struct

from glossator.document import Span
from glossator.evaluation.metrics import mean, share
from glossator.passages import Cue, Passage


class CueScores(Struct):
    """Tags are measured where the true sense is problematic, and as tagged or not."""

    windows: int
    sense: float | None
    """Problematic or not."""
    sense_of_three: float | None
    problematic_windows: int
    sentence_tags: float | None
    all_three_tags: float | None
    content_f1: float | None


class PassageScores(Struct):
    passages: int
    problems: int
    precision: float | None
    recall: float | None
    f1: float | None
    pairs: int
    pair_f1: float | None
    """A pair is right when its problem and its solution both are."""
    content_f1: float | None
    """The mean F1 of characters, over the problem sentences that were found."""


def score_cues(pairs: Sequence[tuple[Cue, Cue]]) -> CueScores:
    """Each pair is a labelled record and its answer."""
    problematic = [pair for pair in pairs if pair[0].sense == "problematic"]
    agreed = [
        [bool(a) == bool(b) for a, b in zip(true.tags, given.tags, strict=True)]
        for true, given in problematic
    ]
    contents = [(a.content, b.content) for a, b in problematic]
    return CueScores(
        windows=len(pairs),
        sense=mean((a.sense == "problematic") == (b.sense == "problematic") for a, b in pairs),
        sense_of_three=mean(a.sense == b.sense for a, b in pairs),
        problematic_windows=len(problematic),
        sentence_tags=mean(right for window in agreed for right in window),
        all_three_tags=mean(map(all, agreed)),
        content_f1=mean(
            _character_f1(a.span, b.span)
            for a, b in contents
            if a and b and a.sentence == b.sentence
        ),
    )


def score_passages(pairs: Sequence[tuple[Passage, Passage]]) -> PassageScores:
    true, given = (
        {
            (number, problem.sentence): problem
            for number, pair in enumerate(pairs)
            for problem in pair[side].problems
            if pair[0].judged is None or problem.sentence in pair[0].judged
        }
        for side in (0, 1)
    )
    true_links, given_links = (
        {
            (number, at, problem.solution)
            for (number, at), problem in side.items()
            if problem.solution is not None and pairs[number][0].judged is None
        }
        for side in (true, given)
    )
    found = true.keys() & given.keys()
    contents = [(true[key].content, given[key].content) for key in sorted(found)]
    return PassageScores(
        passages=len(pairs),
        problems=len(true),
        precision=share(len(found), len(given)),
        recall=share(len(found), len(true)),
        f1=_f1(true.keys(), given.keys()),
        pairs=len(true_links),
        pair_f1=_f1(true_links, given_links),
        content_f1=mean(_character_f1(a, b) for a, b in contents if a and b),
    )


def score_problem_records(
    records: Sequence[Cue | Passage], answers: Sequence[Cue | Passage]
) -> dict[str, CueScores | PassageScores]:
    """The scores of each kind of record that there is; those of passages by language."""
    pairs = list(zip(records, answers, strict=True))
    cues = [(a, b) for a, b in pairs if isinstance(a, Cue) and isinstance(b, Cue)]
    passages = [(a, b) for a, b in pairs if isinstance(a, Passage) and isinstance(b, Passage)]
    scores: dict[str, CueScores | PassageScores] = {"cues": score_cues(cues)} if cues else {}
    for language in sorted({true.language for true, _ in passages}):
        own = [pair for pair in passages if pair[0].language == language]
        scores[f"passages-{language}"] = score_passages(own)
    return scores


def _f1(true: Set[object], given: Set[object]) -> float | None:
    return share(2 * len(true & given), len(true) + len(given))


def _character_f1(a: Span, b: Span) -> float:
    return 2 * max(0, min(a[1], b[1]) - max(a[0], b[0])) / (a[1] - a[0] + b[1] - b[0])
