"""What a 問題 or 課題 means, and which sentences around it state the trouble."""

from collections.abc import Sequence

from msgspec.structs import replace

from glossator.document import Span
from glossator.models.problem_model import PATTERNS, Judgement, ProblemModel, Reading
from glossator.models.sentence_tokens import tokenise
from glossator.passages import SENSES, TAGS, Content, Cue, Sense, Tag
from glossator.problems.quote import content_of, solution_of


def sense_of(model: ProblemModel, judgement: Judgement, text: str, cue: Span) -> Sense:
    chances = model.sense_chances(judgement, text, cue)
    return "problematic" if chances[0] > 0.5 else SENSES[1 + chances[1:].argmax()]


def tags_of(judgement: Judgement) -> list[Tag | None]:
    """For the sentence before the cue's, its own and the next. One tagged sentence is direct."""
    tagged = [at for at, on in enumerate(PATTERNS[judgement.patterns.argmax()]) if on]
    tags: list[Tag | None] = [None] * 3
    for at in tagged:
        tags[at] = TAGS[judgement.tags[at].argmax()]
    if tagged:
        tags[max(tagged, key=lambda at: judgement.tags[at][0])] = "direct"
    return tags


def answer_cues(model: ProblemModel, records: Sequence[Cue]) -> list[Cue]:
    """The records with the model's labels. Tags are given whatever the sense."""
    windows = [tokenise(model.tokenizer, record.sentences) for record in records]
    for record, window in zip(records, windows, strict=True):
        window[1] = window[1].with_cues([record.cue])
    readings = iter(model.read([tokens for window in windows for tokens in window]))
    return [
        _answer(model, record, {at: next(readings) for at in range(len(record.sentences))})
        for record in records
    ]


def _answer(model: ProblemModel, record: Cue, readings: dict[int, Reading]) -> Cue:
    *plain, cued = model.judge(readings, [*((at, None) for at in readings), (1, 0)])
    a, b, c = (tag if at in readings else None for at, tag in enumerate(tags_of(cued)))
    sense = sense_of(model, cued, record.sentences[1], record.cue)
    record = replace(record, sense=sense, tags=(a, b, c), content=None, solution=None)
    if record.sense != "problematic":
        return record
    if "direct" not in record.tags:
        return replace(record, solution=solution_of(1, cued, readings))
    at = record.tags.index("direct")
    content = Content(at, content_of(record.sentences[at], readings[at]))
    return replace(record, content=content, solution=solution_of(at, plain[at], readings))
