"""Real training of the problem model, on a tiny encoder."""

import json

import pytest

pytest.importorskip("torch")

import transformers

from glossator.errors import InputError
from glossator.models.problem_model import LINKS, gate_features
from glossator.models.sentence_tokens import tokenise
from glossator.models.session import load_model, load_problem_model
from glossator.passages import Content, Cue, Passage, Stated
from glossator.records import format_records
from glossator.training.problems import gate
from glossator.training.problems.lessons import UNKNOWN, make_example
from glossator.training.problems.network import open_network
from glossator.training.problems.sources import read_sources
from glossator.training.recipe import Recipe, Stage, Unlabelled
from glossator.training.sources import digest

THINGS = ["pump", "valve", "solver", "mesh", "sensor"]


def examples(doc):
    for at, thing in enumerate(THINGS):
        plain, trouble = f"The {thing} is small .", f"However , the {thing} fails ."
        before = (plain,) * (at % 3)
        stated = Stated(len(before), (10, 20 + len(thing)), len(before) + 2)
        sentences = (*before, trouble, plain, f"We propose a new {thing} .")
        yield Passage(sentences=sentences, problems=(stated,), doc=doc)
        yield Passage(sentences=(plain, plain), doc=doc)
        yield Cue(sentences=(plain, "分類 問題 を 解く", plain), cue=(3, 5), sense="task", doc=doc)
        yield Cue(
            sentences=(trouble, "この 問題 は 残る", plain),
            cue=(3, 5),
            sense="problematic",
            tags=("direct", None, None),
            content=Content(0, stated.content),
            doc=doc,
        )


RECORDS = [record for doc in "abcdefghijklmnop" for record in examples(doc)]
TEXTS = [text for record in RECORDS for text in record.sentences]


@pytest.fixture
def recipe(tmp_path, tiny_encoder):
    base = tiny_encoder(tmp_path / "bert", transformers.BertConfig, TEXTS)
    return Recipe(task="problems", base=str(base), data={}, stage=(Stage(("field",)),))


def test_a_model_is_trained_used_and_opened_again(run, tmp_path, recipe):
    (tmp_path / "field.jsonl").write_text(format_records(RECORDS), "utf-8")
    (tmp_path / "r.toml").write_text(
        'task = "problems"\nbase = "none"\nlanguages = ["en", "ja"]\nvocabulary = 20\n'
        '[data.field]\nkind = "records"\npaths = ["field.jsonl"]\n'
        '[[stage]]\ndata = ["field"]\nepochs = 4\nlearning_rate = 1e-3\n'
    )
    folder = tmp_path / "model"
    options = ["--recipe", tmp_path / "r.toml", "--base", recipe.base, "-o", folder]
    assert run("train", "problems", *options).status == 0
    scores = json.loads(run("evaluate", tmp_path / "field.jsonl", "--model", folder).out)
    assert {scores["passages-en"][name] for name in ("f1", "pair_f1", "content_f1")} == {1}
    assert {scores["cues"][name] for name in ("sense", "all_three_tags")} == {1}
    assert "| field |" in (folder / "CARD.md").read_text("utf-8")
    # Dequantised into torch, the graphs have learnt as much.
    again = open_network(Recipe(base=str(folder), data={}, stage=recipe.stage))
    assert again.loss(again.examples(RECORDS[:8])) < 1
    with pytest.raises(InputError, match="is a model for problems"):
        load_model(folder)
    assert load_problem_model(folder).passes(tokenise(again.tokenizer, ["pump"])[0]) == (True, True)


def test_sentences_before_the_solution_are_taught_as_none(recipe):
    record = RECORDS[4]
    sentences = tokenise(open_network(recipe).tokenizer, record.sentences)
    links = dict(zip(LINKS, make_example(record, sentences).lessons[1].links, strict=True))
    assert {at: link for at, link in links.items() if link != UNKNOWN} == {0: 0, 1: 0, 2: 1}


def test_the_gate_passes_troubles_and_stops_the_rest(recipe, monkeypatch):
    tokenizer = open_network(recipe).tokenizer
    passages = [record for record in RECORDS if isinstance(record, Passage)]
    assert gate.fit_gate(passages, tokenizer) is None
    monkeypatch.setattr(gate, "_FEWEST", 10)
    weights = gate.fit_gate(passages, tokenizer)
    passed = [weights[gate_features(one)].sum(0) > 0 for one in tokenise(tokenizer, TEXTS[:3])]
    assert [one.tolist() for one in passed] == [[True, False], [False, False], [False, True]]


def test_labels_find_their_passage_in_a_paper(tmp_path, recipe):
    (tmp_path / "paper.md").write_text("One is here. Two is slow. Three mends it.")
    sentences = "Two is slow.", "Three mends it."
    label = {"id": digest(*sentences), "first": digest(sentences[0]), "size": 2}
    problem = {"sentence": 0, "content": [0, 11], "solution": 1}
    (tmp_path / "l.jsonl").write_text(json.dumps(label | {"problems": [problem]}))
    data = {"more": Unlabelled(paths=("paper.md",), labels="l.jsonl")}
    recipe = Recipe(base="", data=data, stage=recipe.stage)
    [passage] = read_sources(recipe, tmp_path)["more"]
    assert (passage.sentences, passage.problems) == (sentences, (Stated(0, (0, 11), 1),))
    (tmp_path / "paper.md").write_text("Two is slow. Nothing mends it.")
    with pytest.raises(InputError, match=r"l\.jsonl:1: no text"):
        read_sources(recipe, tmp_path)


def test_tohoku_berts_word_pieces_are_used_without_mecab(tmp_path, recipe):
    base = tmp_path / "bert"
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "この",
        "問題",
        "は",
        "残",
        "##る",
        "る",
        ".",
    ]
    (base / "tokenizer.json").unlink()
    (base / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    config = {"tokenizer_class": "BertJapaneseTokenizer", "word_tokenizer_type": "mecab"}
    (base / "tokenizer_config.json").write_text(json.dumps(config))
    [tokens] = tokenise(open_network(recipe).tokenizer, ["この問題は残る．"])
    assert [pieces[id_] for id_ in tokens.ids[1:-1]] == ["この", "問題", "は", "残", "る", "."]


def test_a_window_keeps_its_length_whatever_its_sense(recipe):
    """Or the length would give the sense away."""
    record = Cue(sentences=("a", "問題", "b", "c", "d"), cue=(0, 2), sense="task")
    assert len(open_network(recipe).examples([record])[0].sentences) == 5
