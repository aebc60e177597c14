import json

import pytest
from msgspec.structs import replace

from glossator.errors import InputError
from glossator.evaluation.problem_metrics import score_cues, score_passages
from glossator.passages import Cue, Passage, Stated, parse_problem_records

PASSAGE = {"sentences": ["Too slow.", "We cache."], "problems": []}
CUE = {"sentences": ["a", "問題", "b"], "cue": [0, 2], "sense": "task", "tags": [None] * 3}


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"sentences": ["a"]}, 'no "problems"'),
        (PASSAGE | {"problems": [{"sentence": 2, "content": [0, 1], "solution": None}]}, "no sen"),
        (PASSAGE | {"problems": [{"sentence": 0, "content": [0, 99], "solution": 1}]}, "no span"),
        (CUE | {"sense": "odd"}, "sense"),
        (CUE | {"solution": -1}, "no sentence -1"),
        (CUE | {"sentences": ["問題"]}, "no sentence 1"),
    ],
)
def test_a_malformed_record_is_refused_with_its_line(record, cause):
    with pytest.raises(InputError, match=f"r.jsonl:3: .*{cause}"):
        parse_problem_records(f"{json.dumps(CUE)}\n\n{json.dumps(record)}", "r.jsonl")


def test_lahavs_rows_judge_only_their_own_sentence():
    rows = 'prev_sentence,text,next_sentence,problem\n|,"Hard, still.",Next.,1.0\nA.,B.,|,0.0\n'
    first, second = parse_problem_records(rows, "val.CSV")
    assert (first.sentences, first.judged) == (("Hard, still.", "Next."), (0,))
    assert (second.sentences, second.judged, second.problems) == (("A.", "B."), (1,), ())
    given = replace(first, problems=(Stated(0, (0, 4), 1), Stated(1, (0, 4), None)))
    scores = score_passages([(first, given), (second, second)])
    assert (scores.f1, scores.pair_f1) == (1, None)


def test_a_pair_needs_both_sentences_and_content_counts_characters():
    true = Passage(sentences=("x" * 9,) * 4, problems=(Stated(0, (0, 4), 2), Stated(1, (0, 4), 2)))
    given = replace(
        true, problems=(Stated(0, (2, 6), 2), Stated(1, (0, 4), 3), Stated(3, None, None))
    )
    scores = score_passages([(true, given)])
    assert (scores.f1, scores.pair_f1, scores.content_f1) == (0.8, 0.5, 0.75)


def test_tags_count_only_where_the_true_sense_is_problematic():
    task = Cue(sentences=("a", "問題", "b"), cue=(0, 2), sense="task")
    true = replace(task, sense="problematic", tags=("direct", "paraphrase", None))
    given = replace(task, tags=("elaboration", "direct", "direct"))
    scores = score_cues([(true, given), (task, given)])
    assert (scores.sense, scores.sentence_tags, scores.all_three_tags) == (0.5, 0.6667, 0)
