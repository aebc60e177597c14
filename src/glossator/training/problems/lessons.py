"""What a labelled record teaches about each of its sentences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from glossator.document import Span
from glossator.models.problem_model import LINKS, PATTERNS
from glossator.models.sentence_tokens import Tokens
from glossator.passages import SENSES, TAGS, Cue, Passage, Stated

UNKNOWN = -1


class Lesson(NamedTuple):
    """The right answers for one sentence, or for a cue in it."""

    sentence: int
    cue: int = UNKNOWN
    """The token of the cue."""
    problem: int = UNKNOWN
    central: int = UNKNOWN
    links: tuple[int, ...] = (UNKNOWN,) * len(LINKS)
    sense: int = UNKNOWN
    pattern: int = UNKNOWN
    tags: tuple[int, ...] = (UNKNOWN,) * 3
    bounds: tuple[int, ...] = (UNKNOWN,) * 2


class Example(NamedTuple):
    sentences: list[Tokens]
    lessons: list[Lesson]

    @property
    def positive(self) -> bool:
        return any(lesson.problem == 1 or lesson.sense != UNKNOWN for lesson in self.lessons)

    @property
    def length(self) -> int:
        """All alike, so that a batch mixes kinds of record. Its sentences are sorted later."""
        return 0

    @property
    def answers(self) -> int:
        return len(self.lessons)


def make_example(record: Cue | Passage, sentences: list[Tokens]) -> Example:
    if isinstance(record, Passage):
        return Example(sentences, list(_of_passage(record, sentences)))
    return Example(sentences, list(_of_cue(record, sentences)))


def end_to_end(examples: Sequence[Example]) -> tuple[dict[int, Tokens], list[Lesson]]:
    """Records as one numbered text, with a missing sentence between each two."""
    sentences: dict[int, Tokens] = {}
    lessons: list[Lesson] = []
    for number, example in enumerate(examples):
        first = len(sentences) + number
        sentences.update(enumerate(example.sentences, first))
        lessons += [one._replace(sentence=first + one.sentence) for one in example.lessons]
    return sentences, lessons


def _of_passage(record: Passage, sentences: list[Tokens]) -> Iterator[Lesson]:
    stated = {problem.sentence: problem for problem in record.problems}
    for at in range(len(sentences)) if record.judged is None else record.judged:
        if at in stated and record.judged is None:
            yield _of_problem(stated[at], sentences)
        else:
            yield Lesson(at, problem=at in stated)


def _of_problem(problem: Stated, sentences: list[Tokens]) -> Lesson:
    lesson = Lesson(
        problem.sentence,
        problem=1,
        central=UNKNOWN if problem.central is None else problem.central,
        links=_links(problem.sentence, problem.solution, len(sentences)),
    )
    return _with_content(lesson, problem.content, sentences[problem.sentence])


def _with_content(lesson: Lesson, content: Span | None, tokens: Tokens) -> Lesson:
    if not content:
        return lesson
    return lesson._replace(bounds=(tokens.at(content[0]), tokens.at(content[1] - 1)))


def _of_cue(record: Cue, sentences: list[Tokens]) -> Iterator[Lesson]:
    lesson = Lesson(1, sentences[1].at(record.cue[0]), sense=SENSES.index(record.sense))
    if record.sense != "problematic":
        yield lesson
        return
    tags = tuple(TAGS.index(tag) if tag else UNKNOWN for tag in record.tags)
    lesson = lesson._replace(pattern=PATTERNS.index(tuple(map(bool, record.tags))), tags=tags)
    if record.content:
        yield lesson
        yield _of_problem(
            Stated(record.content.sentence, record.content.span, record.solution), sentences
        )
    else:
        yield lesson._replace(links=_links(1, record.solution, len(sentences)))
    # A tagged sentence states a trouble, and a cue's untagged sentence only names one.
    for at, tag in enumerate(record.tags):
        if (tag or at == 1) and not (record.content and record.content.sentence == at):
            yield Lesson(at, problem=bool(tag))


def _links(problem: int, solution: int | None, size: int) -> tuple[int, ...]:
    """No for each sentence that is looked at before the solution, and yes for that."""
    links = [UNKNOWN] * len(LINKS)
    for at, offset in enumerate(LINKS):
        if 0 <= problem + offset < size:
            links[at] = problem + offset == solution
            if links[at]:
                break
    return tuple(links)
