"""The published set-ups for problems, on a tiny encoder made here."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.errors import InputError
from glossator.passages import Cue
from glossator.records import format_records

pytest.importorskip("torch")
pytest.importorskip("sklearn")

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from glossator.training.fit import Fit
from glossator.training.problems.setups.design import (
    PER_POSITION,
    SETUPS,
    SHARED,
    Answer,
    Job,
    Question,
    Row,
)
from glossator.training.problems.setups.encoder import Encoder
from glossator.training.problems.setups.experiment import Experiment
from glossator.training.problems.setups.linear import NGRAMS
from glossator.training.problems.setups.results import Results
from glossator.training.problems.setups.variants import (
    COMPARED,
    PUBLISHED,
    Variant,
    parse_variant,
    pseudo_label,
)
from glossator.training.problems.setups.windows import Windows, read_windows
from glossator.training.recipe import Stage

TROUBLE, PLAIN = "精度が低い", "手法を示す"


def cues(doc, count, sense="problematic"):
    """A sentence is tagged exactly where it holds TROUBLE."""
    rng = random.Random(doc)
    ending = "問題がある。" if sense == "problematic" else "問題を解く。"
    made = []
    for number in range(count):
        tags = tuple("direct" if rng.random() < 0.4 else None for _ in range(3))
        a, b, c = (f"{doc}{number}の{TROUBLE if tag else PLAIN}" for tag in tags)
        sentences, cue = (a + "。", b + ending, c + "。"), (len(b), len(b) + 2)
        made.append(Cue(sentences=sentences, cue=cue, sense=sense, tags=tags, doc=doc))
    return made


TRAIN = [cue for doc in "abcdefgh" for cue in cues(doc, 4)]
TEST = cues("t", 10)
WINDOWS = Windows(TRAIN, TEST, cues("u", 15), cues("v", 3))


def paper(path, windows):
    path.write_text("\n\n".join("".join(cue.sentences) for cue in windows), "utf-8")
    return str(path)


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *dict.fromkeys(TROUBLE + PLAIN + "問題")]
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.FixedLength(1)
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 1}
    config = transformers.BertConfig(vocab_size=len(words), num_hidden_layers=1, **sizes)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def files(tmp_path):
    train, test = tmp_path / "train.jsonl", tmp_path / "test.jsonl"
    train.write_text(format_records(TRAIN + cues("i", 20, "task")), "utf-8")
    test.write_text(format_records(TEST + cues("j", 2, "task")), "utf-8")
    return train, test


@pytest.fixture
def experiment(tmp_path):
    return Experiment(WINDOWS, len(TRAIN), Results(tmp_path / "results.jsonl"))


class Spy:
    name = "spy"

    def __init__(self):
        self.jobs = []

    def answer(self, job):
        self.jobs.append(job)
        return Answer([1.0 if TROUBLE in "".join(text) else -1.0 for text in job.asked])


def test_each_classifier_has_the_published_inputs_and_labels():
    window = Cue(sentences=tuple("abcde"), cue=(0, 1), tags=("paraphrase", "direct", "elaboration"))
    inputs = [question.inputs([window]) for question in PER_POSITION.questions]
    assert inputs == [[("a", "b")], [("b",)], [("b", "c")]]
    assert SHARED.questions[0].inputs([window]) == [("a",), ("b",), ("c",)]
    answers = [Question(None, labels).answers([window]) for labels in "ABC"]
    assert answers == [[False, True, False], [True, True, False], [True, True, True]]
    assert Question(2, "C").inputs([Cue(sentences=("a", "b"), cue=(0, 1))]) == [("b", "")]


def test_accuracy_is_counted_by_position_and_by_window(experiment):
    assert experiment.score(Spy(), SHARED, None, 0).accuracy == [1] * 5
    untagged = [sum(not cue.tags[at] for cue in TEST) / 10 for at in range(3)]
    bare = sum(not any(cue.tags) for cue in TEST) / 10
    majority = experiment.score(None, SHARED, None, 0).accuracy
    assert majority == pytest.approx([*untagged, sum(untagged) / 3, bare])


def test_classifiers_with_the_same_labels_are_trained_once(experiment):
    spy = Spy()
    for setup in SETUPS:
        experiment.score(spy, setup, None, 0)
    assert len(spy.jobs) == 4  # All tags here are direct, so A, B and C agree.


def test_published_self_training_adds_everything_four_to_one(experiment):
    spy = Spy()
    experiment.score(spy, SHARED, PUBLISHED, 0)
    teacher, student = spy.jobs
    assert len(student.train) - len(teacher.train) == 36
    assert len(student.validation) - len(teacher.validation) == 9
    assert all(row.target == (TROUBLE in row.text[0]) for row in student.rows)
    assert {row.text[0][0] for row in student.rows} == set("abcdefghuv")
    assert not {row.text for row in teacher.train} & {row.text for row in teacher.validation}


def test_fields_are_compared_at_the_same_size():
    assert WINDOWS.chosen("same-field") == list(range(15))
    assert WINDOWS.chosen("same-field-few") == [0, 1, 2]
    assert WINDOWS.chosen("other-field") == [15, 16, 17]
    plenty = WINDOWS._replace(other_field=cues("v", 15))
    assert [at >= 15 for at in plenty.chosen(None)] == [False] * 5 + [True] * 10


@pytest.mark.parametrize(
    ("name", "targets"),
    [
        ("published", {"a": 1, "b": 0, "c": 0, "d": 0}),
        ("threshold", {"a": 1, "d": 0}),
        ("soft", {"a": 0.982, "b": 0.2689, "c": 0.1192, "d": 0.0025}),
        ("balance", {"a": 1, "b": 1, "c": 0, "d": 0}),
    ],
)
def test_pseudo_labels(name, targets):
    labelled = [Row("x", 1), Row("y", 0)]
    assert dict(pseudo_label(parse_variant(name), "abcd", [2, -0.5, -1, -3], labelled)) == targets


@given(st.lists(st.integers(-5, 5)), st.integers(0, 4), st.booleans(), st.booleans())
def test_balance_gives_the_labelled_share(scores, positives, threshold, soft):
    labelled = [Row("x", at < positives) for at in range(4)]
    texts = range(len(scores))
    plain = pseudo_label(Variant(threshold), texts, scores, labelled)
    rows = pseudo_label(Variant(threshold, soft, balance=True), texts, scores, labelled)
    assert len(rows) == len(plain)
    assert sum(row.target > 0.5 for row in rows) == round(positives / 4 * len(rows))


def test_a_variant_is_read_from_its_name():
    assert tuple(parse_variant(variant.name) for variant in COMPARED) == COMPARED


def test_the_svm_weighs_soft_labels():
    rows = [Row(("あ",), 0.9), Row(("い",), 0.6), Row(("う",), 0.1)] * 20
    sure, unsure, negative = NGRAMS.answer(Job(rows, [], [("あ",), ("い",), ("う",)], 0)).scores
    assert sure > unsure > 0 > negative


def test_the_encoder_learns_and_each_training_starts_afresh(base, experiment, monkeypatch):
    encoder = Encoder(base, None, Stage((), 5, 5e-3, 8))
    job, runs, run = experiment.job(Question(2, "C"), 0), [], Fit.run

    def watched(fit, rows, validation, label):
        runs.append((len(rows), len(validation), fit.stage.epochs))
        run(fit, rows, validation, label)

    monkeypatch.setattr(Fit, "run", watched)
    first = encoder.answer(job)
    assert runs == [(24, 8, 5), (32, 0, first.epochs)]
    assert [score > 0 for score in first.scores] == Question(2, "C").answers(TEST)
    assert encoder.answer(job) == first
    fresh = Encoder(base, None, Stage(()))
    assert (encoder.embed(job.asked) == fresh.embed(job.asked)).all()


def test_unlabelled_windows_are_problematic_and_come_from_no_test_document(files, tmp_path):
    papers = [
        paper(tmp_path / "論文 1.md", cues("u", 5) + cues("w", 5, "task") + TRAIN[:2]),
        paper(tmp_path / "t.md", cues("x", 3)),
        paper(tmp_path / "renamed.md", cues("y", 3) + TEST[:1]),
    ]
    paper(tmp_path / "other.md", cues("v", 2))
    windows = read_windows(*files, papers, [str(tmp_path / "oth*.md")], 100)
    assert (windows.train, windows.test) == (TRAIN, TEST)
    assert {cue.sentences for cue in windows.same_field} == {cue.sentences for cue in cues("u", 5)}
    assert len(windows.other_field) == 2
    assert len(read_windows(*files, papers, [], 3).same_field) == 3


def test_results_outlive_a_kill_and_do_not_go_stale(tmp_path):
    path, spy = tmp_path / "results.jsonl", Spy()
    job = Job([Row(("a",), 1.0), Row(("b",), 0.0)], [], [("c",)], 0)
    results = Results(path)
    answers = [results.answer(spy, job._replace(seed=seed)) for seed in (0, 1)]
    path.write_bytes(path.read_bytes()[:-9])
    assert [Results(path).answer(spy, job._replace(seed=seed)) for seed in (0, 1)] == answers
    assert [job.seed for job in spy.jobs] == [0, 1, 1]
    assert Results(path).answer(spy, job._replace(asked=[(TROUBLE,)])).scores == [1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("my notes", "holds no results"),
        ('{"a": 1}\n', "holds no results"),
        ('{"kind": "glossator train setups", "format_version": 2}\n', "newer"),
    ],
)
def test_another_file_is_not_taken_for_results(tmp_path, text, message):
    (path := tmp_path / "results.jsonl").write_text(text)
    with pytest.raises(InputError, match=message):
        Results(path)
    assert path.read_text() == text


@pytest.fixture
def command(run, files, base, tmp_path):
    same = paper(tmp_path / "same.md", cues("u", 8))
    options = ["--test", files[1], "--results", tmp_path / "results.jsonl", "--base", base]
    return lambda *more: run("train", "setups", files[0], same, *options, "--seeds", 2, *more)


def test_the_command_prints_the_tables_and_resumes(command, tmp_path, monkeypatch):
    other = paper(tmp_path / "other.md", cues("v", 2))
    options = ["--epochs", 1, "--other-papers", other, "--fine-tune", "soft+balance"]
    first = command(*options, "--variant", "threshold+other-field")
    assert first.status == 0
    assert "has only 32 problematic cues" in first.err
    assert "| Set-up | Sentences | Majority | N-gram SVM | SVM | Fine-tuned | Epochs |" in first.out
    figure = r" \d+\.\d ± \d+\.\d \|"
    assert len(re.findall(rf"\| all three \|(?:{figure}){{3}}", first.out)) == 8
    assert "| Fine-tuned | soft+balance | 8 |" in first.out
    assert "| SVM | threshold+other-field | 2 |" in first.out
    monkeypatch.delattr("glossator.training.problems.setups.encoder.open_encoder")
    assert command(*options, "--variant", "threshold+other-field").out == first.out
    assert "Fine-tuned" not in command("--other-papers", other, "--svm-only").out


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--variant", "softer"], 2, "is no variant"),
        (["--fine-tune", "other-field"], 2, "need --other-papers"),
        (["--other-papers", "missing/*.md"], 1, "no such file"),
    ],
)
def test_bad_options_get_a_clear_message(command, options, status, message):
    result = command(*options)
    assert (result.status, result.out) == (status, "")
    assert message in result.err


def test_test_records_are_not_trained_on(command, files):
    result = command("--test", files[0])
    assert result.status == 1
    assert "left out 52 train records" in result.err
