"""The windows of an experiment: labelled ones from records, and unlabelled ones from papers."""

import random
from collections.abc import Iterator, Sequence
from glob import glob
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from glossator.errors import InputError
from glossator.files import read_text
from glossator.models.sentence_tokens import find_cues
from glossator.passages import Cue, Passage, parse_problem_records
from glossator.progress import say
from glossator.training.problems.setups.design import Input, Job, Row
from glossator.training.problems.setups.linear import NGRAMS
from glossator.training.problems.sources import read_texts

_FEWEST = 5
_MOST_OTHER = 2 / 3
"""The share of the paper's added text that came from outside its field."""
_PAPERS_AT_ONCE = 25
_AROUND_CUE = 6


class Windows(NamedTuple):
    """All are problematic: truly so where labelled, and by a classifier's word where not."""

    train: list[Cue]
    test: list[Cue]
    same_field: list[Cue]
    other_field: list[Cue]

    @property
    def unlabelled(self) -> list[Cue]:
        return self.same_field + self.other_field

    def chosen(self, text: str | None) -> list[int]:
        """Which of the unlabelled windows a variant adds. With no `text`, the published mix."""
        same = list(range(len(self.same_field)))
        other = list(range(len(same), len(self.unlabelled)))
        if text is None:
            other = other[: round(_MOST_OTHER * len(same))]
            return same[len(other) :] + other
        return {"same-field": same, "same-field-few": same[: len(other)]}.get(text, other)


def read_windows(
    train: Path, test: Path, papers: Sequence[str], other_papers: Sequence[str], unlabelled: int
) -> Windows:
    known, tested = _read_cues(train), _read_cues(test)
    same, other = _find(papers), _find(other_papers)
    windows = {cue.sentences[:3] for cue in tested}
    apart = [cue for cue in known if cue.sentences[:3] not in windows]
    if len(apart) < len(known):
        say(f"warning: left out {len(known) - len(apart)} train records that are test records too")
    found = Windows(_problematic(apart, train, _FEWEST), _problematic(tested, test, 1), [], [])
    found.same_field.extend(islice(_unlabelled(same, apart, tested), unlabelled))
    found.other_field.extend(islice(_unlabelled(other, apart, tested), len(found.same_field)))
    if not found.same_field:
        raise InputError("the papers hold no problematic 問題 or 課題 outside the records")
    if other and not found.other_field:
        say("warning: the papers of other fields hold no problematic 問題 or 課題")
    return found


def _read_cues(path: Path) -> list[Cue]:
    records = parse_problem_records(read_text(path), str(path))
    cues = [record for record in records if isinstance(record, Cue)]
    if len(cues) < len(records):
        raise InputError(f"{path} holds passage records: the set-ups take cue records only")
    return cues


def _problematic(cues: Sequence[Cue], path: Path, fewest: int) -> list[Cue]:
    chosen = [cue for cue in cues if cue.sense == "problematic"]
    if len(chosen) < fewest:
        raise InputError(f"{path} gives {len(chosen)} problematic cues: it needs {fewest} or more")
    return chosen


def _find(patterns: Sequence[str]) -> list[Path]:
    """In a random order, the same each time."""
    paths: set[Path] = set()
    for pattern in patterns:
        found = [pattern] if Path(pattern).exists() else glob(pattern, recursive=True)  # noqa: PTH207
        if not found:
            raise InputError(f"cannot read {pattern}: there is no such file or folder")
        paths.update(map(Path, found))
    return random.Random(0).sample(sorted(paths), len(paths))


def _unlabelled(paths: list[Path], known: Sequence[Cue], tested: Sequence[Cue]) -> Iterator[Cue]:
    """Papers are read only as far as windows are taken."""
    seen = {_bare(cue.sentences[1]) for cue in known}
    for start in range(0, len(paths), _PAPERS_AT_ONCE):
        texts = _outside(paths[start : start + _PAPERS_AT_ONCE], tested)
        cues = [cue for text in texts for cue in _cues_of(text)]
        random.Random(0).shuffle(cues)
        for cue in _judged_problematic(cues, known):
            if (sentence := _bare(cue.sentences[1])) not in seen:
                seen.add(sentence)
                yield cue


def _outside(paths: Sequence[Path], tested: Sequence[Cue]) -> Iterator[Passage]:
    """A test document is known by its name, or by a test cue's sentence in it."""
    docs, sentences = {cue.doc for cue in tested}, {_bare(cue.sentences[1]) for cue in tested}
    for path in paths:
        try:
            texts = [] if docs & {path.name, path.stem} else list(read_texts([path]))
        except InputError as error:
            say(f"warning: left out {path}: {error}")
        else:
            yield from (text for text in texts if sentences.isdisjoint(map(_bare, text.sentences)))


def _cues_of(text: Passage) -> Iterator[Cue]:
    padded = ("", *text.sentences, "")
    for at, sentence in enumerate(text.sentences):
        for span in find_cues(sentence):
            yield Cue(sentences=padded[at : at + 3], cue=span, doc=text.doc)


def _judged_problematic(cues: list[Cue], known: Sequence[Cue]) -> list[Cue]:
    """An n-gram SVM stands in for the paper's crowd workers."""
    rows = [Row(_around(cue), float(cue.sense == "problematic")) for cue in known]
    if not cues or all(row.target for row in rows):
        return cues
    scores = NGRAMS.answer(Job(rows, [], list(map(_around, cues)), 0)).scores
    return [cue for cue, score in zip(cues, scores, strict=True) if score > 0]


def _around(cue: Cue) -> Input:
    sentence, (start, end) = cue.sentences[1], cue.cue
    return sentence[:start][-_AROUND_CUE:], sentence[start : end + _AROUND_CUE]


def _bare(sentence: str) -> str:
    return "".join(sentence.split())
