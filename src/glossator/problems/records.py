"""Cue and passage records, answered by the same code that reads a paper."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from glossator.models.folder import folders_by_language
from glossator.models.problem_model import ProblemModel
from glossator.models.session import load_problem_model
from glossator.passages import Cue, Passage, Stated
from glossator.problems.cues import answer_cues
from glossator.problems.finder import find_in


def answer_problem_records(
    records: Sequence[Cue | Passage], models: Sequence[Path] = ()
) -> list[Cue | Passage]:
    """Each record with the labels that the model for its language gives."""
    folders = folders_by_language("problems", models)
    chosen = [folders[record.language] for record in records]
    answers = {
        folder: iter(
            answer_with(
                load_problem_model(folder),
                [record for record, own in zip(records, chosen, strict=True) if own == folder],
            )
        )
        for folder in set(chosen)
    }
    return [next(answers[folder]) for folder in chosen]


def answer_with(model: ProblemModel, records: Sequence[Cue | Passage]) -> list[Cue | Passage]:
    cues = iter(answer_cues(model, [one for one in records if isinstance(one, Cue)]))
    found = iter(find_in(model, [one.sentences for one in records if isinstance(one, Passage)]))
    return [
        next(cues)
        if isinstance(one, Cue)
        else replace(one, problems=tuple(Stated(*problem[:3]) for problem in next(found)))
        for one in records
    ]
