"""The problems that a paper raises, each with its solution."""

from collections.abc import Sequence
from pathlib import Path

from glossator.analysis import Problem, Statement
from glossator.document import Document, Sentence
from glossator.models.folder import folders_by_language
from glossator.models.session import load_problem_model
from glossator.problems.finder import Found, find_in
from glossator.problems.prose import prominence_of, prose_of, translated
from glossator.problems.ranking import ranked


def find_problems(document: Document, models: Sequence[Path] = ()) -> tuple[Problem, ...]:
    repeated = translated(document)
    prose = [one for one in prose_of(document) if one.location.sentence not in repeated]
    folder = folders_by_language("problems", models)[document.language]
    if not prose:
        return ()
    texts = [sentence.text for sentence in prose]
    [found] = find_in(load_problem_model(folder), [texts])
    weights = prominence_of(document)
    groups = ranked(found, texts, lambda at: weights[prose[at].location.sentence or 0])
    return tuple(_problem(group, prose) for group in groups)


def _problem(group: list[Found], prose: list[Sentence]) -> Problem:
    best, *repeats = group
    sentence = prose[best.sentence]
    solution = next((one.solution for one in group if one.solution is not None), None)
    return Problem(
        content=sentence.text[slice(*best.content)],
        sentence=sentence.text,
        pieces=(best.content,),
        cue=best.cue,
        score=round(best.score, 3),
        location=sentence.location,
        solution=None if solution is None else _statement(prose[solution]),
        repeats=tuple(_statement(prose[one.sentence]) for one in sorted(repeats)),
    )


def _statement(sentence: Sentence) -> Statement:
    return Statement(sentence.text, sentence.location)
