"""The bundled problem model, on sentences of our own."""

import json

import glossator
from glossator.problems.finder import OPENING

PLAIN = "The tank holds water at room temperature."
TROUBLE = "However, existing solvers are too slow for large networks."
REMEDY = "We therefore propose a faster solver based on caching."
JAPANESE = [
    "従来の手法は人手で作成した辞書を用いる．",
    "しかし，辞書の作成には膨大なコストがかかるという問題がある．",
    "そこで本研究では，コーパスから辞書を自動で構築する手法を提案する．",
    "実験には新聞記事を用いた．",
    "以下，2章で関連研究を述べる．",
]


def problems_of(tmp_path, *paragraphs):
    (tmp_path / "paper.md").write_text("\n\n".join(paragraphs), "utf-8")
    return glossator.read(tmp_path / "paper.md", only="problems").problems


def test_a_problem_is_quoted_with_its_solution(example):
    [problem] = glossator.read(example).problems
    assert problem.content == "detailed flow simulations are too slow for real-time control"
    assert problem.content == problem.sentence[slice(*problem.pieces[0])]
    assert problem.solution.sentence.startswith("We therefore propose")


def test_a_paper_with_no_problem_gives_none(tmp_path):
    assert problems_of(tmp_path, PLAIN, "We measured its level every hour.") == ()


def test_a_cue_is_found_across_a_hard_line_break(tmp_path):
    [problem] = problems_of(tmp_path, "".join(JAPANESE).replace("問題", "問\n題"))
    assert (problem.content, problem.cue) == ("辞書の作成には膨大なコストがかかる", "問題")
    assert problem.solution.sentence == JAPANESE[2]


def test_deep_in_a_paper_a_solution_may_be_paragraphs_away(tmp_path):
    [problem] = problems_of(tmp_path, *[PLAIN] * OPENING, TROUBLE, *[PLAIN] * 4, REMEDY)
    assert (problem.sentence, problem.solution.sentence) == (TROUBLE, REMEDY)


def test_a_repeat_is_merged_into_the_abstracts_statement(tmp_path):
    again = "Unfortunately, existing solvers remain too slow when networks are large."
    [problem] = problems_of(tmp_path, f"{TROUBLE} {REMEDY}", "# Method", PLAIN, again, PLAIN)
    assert (problem.sentence, [one.sentence for one in problem.repeats]) == (TROUBLE, [again])


def test_predict_fills_in_every_kind_of_record_in_order(run):
    task = [JAPANESE[0], "本研究では，これを二値分類問題として解く．", *JAPANESE[3:], JAPANESE[0]]
    records = [
        {"sentences": JAPANESE, "cue": [24, 26], "note": 1},
        {"text": "where $T$ is the temperature."},
        {"sentences": [PLAIN, TROUBLE, REMEDY], "problems": "stale"},
        {"sentences": task, "cue": [13, 15]},
        {"sentences": []},
    ]
    out = run("predict", "-", stdin="\n".join(map(json.dumps, records)).encode()).out
    cue, symbols, passage, other, empty = map(json.loads, out.splitlines())
    assert (cue["sense"], cue["tags"], cue["solution"]) == (
        "problematic",
        [None, "direct", None],
        2,
    )
    assert (cue["note"], symbols["symbols"][0]["definition"]) == (1, [[17, 28]])
    assert passage["problems"] == [{"sentence": 1, "content": [9, 57], "solution": 2}]
    assert (other["sense"], len(other["tags"]), empty["problems"]) == ("task", 3, [])


def test_only_leaves_the_other_part_out(run, example):
    symbols, problems = (run("read", example, "--only", one).out for one in ("symbols", "problems"))
    assert ("flow rate" in symbols, "too slow" in symbols) == (True, False)
    assert ("flow rate" in problems, "too slow" in problems) == (False, True)
