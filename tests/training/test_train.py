"""Real training, on tiny encoders made here."""

import json

import pytest

torch = pytest.importorskip("torch")

import transformers
from msgspec.structs import replace

from glossator.evaluation.metrics import Outcome
from glossator.models.encoding import Encoder
from glossator.models.session import load_model
from glossator.models.symbol_model import Answer, Calibration, SymbolModel
from glossator.records import Label, Record, format_records
from glossator.training import fit
from glossator.training.prune import prune_vocabulary
from glossator.training.recipe import RECIPES, Recipe, Stage
from glossator.training.stages import run_stages, split
from glossator.training.symbols.calibrate import calibrate
from glossator.training.symbols.network import open_network

NAMES = ["mass", "gas density", "speed", "wall heat flux", "radius", "inlet pressure"]


def sentences(doc):
    for name in NAMES:
        end = 17 + len(name)
        yield Record(f"where $x$ is the {name}.", (Label((6, 9), ((17, end),)),), doc=doc)
        yield Record(
            f"The {name} $y$ falls.", (Label((end - 12, end - 9), ((4, end - 13),)),), doc=doc
        )
    yield Record("Then $z$ falls.", (Label((5, 8)),), doc=doc)


RECORDS = [record for doc in "abcdefghij" for record in sentences(doc)]
TEXTS = [record.text for record in RECORDS]


@pytest.fixture
def recipe(tmp_path, tiny_encoder):
    base = tiny_encoder(tmp_path / "bert", transformers.BertConfig, TEXTS)
    return Recipe(base=str(base), data={}, stage=(Stage(("field",), 2, 1e-3),))


@pytest.fixture
def records(tmp_path):
    (tmp_path / "field.jsonl").write_text(format_records(RECORDS))
    return tmp_path / "field.jsonl"


def test_a_model_is_trained_used_and_trained_further(run, tmp_path, recipe, records):
    (tmp_path / "r.toml").write_text(
        'base = "none"\nvocabulary = 20\n[data.field]\nkind = "records"\npaths = ["field.jsonl"]\n'
        '[[stage]]\ndata = ["field"]\nepochs = 6\nlearning_rate = 1e-3\n'
    )
    folder = tmp_path / "model"
    result = run(
        "train", "symbols", "--recipe", tmp_path / "r.toml", "--base", recipe.base, "-o", folder
    )
    assert json.loads(result.out)["f1"] == 1
    assert json.loads(run("evaluate", records, "--model", folder).out)["f1"] == 1
    assert not list(tmp_path.glob("*.checkpoints"))
    assert all(str(tmp_path.parent).encode() not in file.read_bytes() for file in folder.iterdir())
    assert b"site-packages" not in (folder / "model.onnx").read_bytes()
    # Dequantised into torch, the int8 graph answers as it did.
    network = open_network(replace(recipe, base=str(folder)))
    again = SymbolModel(network.encoder, network.run).answer(RECORDS[:13])
    for [ours], [theirs] in zip(again, load_model(folder).answer(RECORDS[:13]), strict=True):
        assert ours.label() == theirs.label()
        assert ours.score == pytest.approx(theirs.score, abs=0.05)


def test_the_published_recipe_runs_on_a_tiny_deberta(run, tmp_path, records, tiny_encoder):
    relative = {"relative_attention": True, "position_buckets": 256, "pos_att_type": ["p2c", "c2p"]}
    shape = {"position_biased_input": False, "share_att_key": True, "norm_rel_ebd": "layer_norm"}
    base = tiny_encoder(
        tmp_path / "deberta", transformers.DebertaV2Config, TEXTS, "Unigram", **relative, **shape
    )
    paragraph = {
        "text": "where $v$ is the speed .",
        "entity": {
            "1": {"start": 17, "end": 22, "text": "speed"},
            "2": {"start": 7, "end": 8, "text": "v"},
        },
        "relation": {"1": {"label": "Direct", "arg0": "1", "arg1": "2"}},
    }
    (tmp_path / "public" / "symlink").mkdir(parents=True)
    paragraphs = {name: paragraph | {"document": name} for name in "abcd"}
    (tmp_path / "public" / "symlink" / "a.json").write_text(json.dumps(paragraphs))
    # Random weights learn nothing at the rate that suits pretrained ones.
    (tmp_path / "r.toml").write_text(
        (RECIPES / "published.toml").read_text().replace("1e-5", "3e-3")
    )
    options = ["--recipe", tmp_path / "r.toml", "--base", base, "-o", tmp_path / "model"]
    result = run("train", "symbols", records, *options)
    assert result.err.count("validation loss") == 9
    assert json.loads(result.out)["exact"] > 0.8
    windows = load_model(tmp_path / "model").encoder.windows("$a$ or $b$", [(0, 3), (7, 10)])
    assert [window.targets for window in windows] == [[0], [1]]


def test_the_bundled_model_adapts_to_a_nomenclature(run, tmp_path):
    paper = tmp_path / "paper.tex"
    entries = "".join(rf"\nomenclature{{$x_{n}$}}{{{name}}}" for n, name in enumerate(NAMES))
    paper.write_text(rf"\begin{{document}}Here $T$ is the temperature.{entries}\end{{document}}")
    assert run("train", "symbols", paper, "-o", tmp_path / "model").status == 0
    assert "| templates |" in (tmp_path / "model" / "CARD.md").read_text("utf-8")
    assert "temperature" in run("read", paper, "--model", tmp_path / "model").out


def trained(recipe, work, validation=RECORDS[:13]):
    network = open_network(recipe)
    run_stages(network, recipe, {"field": RECORDS}, validation, work)
    return network.state_dict()


def same(first, second):
    return all(torch.equal(first[name], second[name]) for name in first)


def test_training_resumes_after_a_kill_to_the_same_weights(tmp_path, recipe, monkeypatch):
    whole = trained(recipe, tmp_path / "whole")
    learn, steps = fit.Fit._learn, []

    def killed_once(self, *arguments):
        steps.append(self.step)
        if len(steps) == 12:
            raise KeyboardInterrupt
        learn(self, *arguments)

    monkeypatch.setattr(fit, "SAVE_EVERY_SECONDS", 0)
    monkeypatch.setattr(fit.Fit, "_learn", killed_once)
    with pytest.raises(KeyboardInterrupt):
        trained(recipe, tmp_path / "killed")
    assert same(trained(recipe, tmp_path / "killed"), whole)
    assert steps[11:14] == [11, 11, 12]


def test_the_epoch_of_least_validation_loss_is_kept(tmp_path, recipe):
    # With these labels, the more the network learns, the worse it validates.
    contrary = [replace(record, symbols=(Label(record.spans[0]),)) for record in RECORDS[:12]]
    recipe = replace(recipe, optimiser="adam", stage=(Stage(("field",), 4, 1e-3),))
    first_epoch = trained(replace(recipe, stage=(Stage(("field",), 1, 1e-3),)), tmp_path)
    assert same(trained(recipe, tmp_path, contrary), first_epoch)
    last = replace(recipe, stage=(replace(recipe.stage[0], keep="last"),))
    assert not same(trained(last, tmp_path, contrary), first_epoch)


@pytest.mark.parametrize("kind", ["WordPiece", "BPE", "Unigram"])
def test_pruning_keeps_the_answers_on_seen_text(tmp_path, recipe, kind, tiny_encoder):
    base = tiny_encoder(tmp_path / kind, transformers.BertConfig, TEXTS, kind)
    network = open_network(replace(recipe, base=str(base)))
    before = SymbolModel(network.encoder, network.run).answer(RECORDS[:13])
    size = network.encoder.tokenizer.get_vocab_size()
    seen = {
        int(id_) for r in RECORDS for w in network.encoder.windows(r.text, r.spans) for id_ in w.ids
    }
    pruned = prune_vocabulary(network.body, network.encoder.tokenizer, seen, 1, japanese=False)
    network.encoder = Encoder(pruned)
    assert network.encoder.tokenizer.get_vocab_size() < size
    assert SymbolModel(network.encoder, network.run).answer(RECORDS[:13]) == before


def test_a_split_keeps_documents_whole():
    rest, apart = split(RECORDS, 0.2, 0)
    assert len(apart) == len(RECORDS) * 0.2
    assert not {record.doc for record in rest} & {record.doc for record in apart}


def test_too_few_documents_are_split_by_sentence():
    assert len(split(RECORDS[:26], 0.1, 0)[1]) == 3


def test_calibration_corrects_overconfidence():
    label = Label((0, 1), ((2, 3),))
    raw = [
        Outcome("", label, Answer((0, 1), ((2, 3 + (number % 10 >= right)),), None, score))
        for score, right in ((0.99999, 9), (0.8, 5))
        for number in range(500)
    ]
    fitted = calibrate(raw, Calibration())
    scores = [fitted.apply(outcome.answer).score for outcome in (raw[0], raw[-1])]
    assert scores == pytest.approx([0.9, 0.5], abs=0.02)


def test_the_protocol_prints_its_tables_and_resumes(run, tmp_path, recipe, records):
    (tmp_path / "fields.json").write_text(json.dumps({"one": list("abcde"), "two": list("fghij")}))
    (tmp_path / "r.toml").write_text(
        f'base = {json.dumps(recipe.base)}\n[data.field]\nkind = "records"\n'
        '[data.made]\nkind = "templates"\npairs = ["field"]\n'
        '[[stage]]\ndata = ["made"]\nepochs = 1\n[[stage]]\ndata = ["field"]\nepochs = 1\n'
    )
    options = ["--fields", tmp_path / "fields.json", "--recipe", tmp_path / "r.toml", "--splits", 2]
    arguments = ["train", "protocol", records, *options, "--results", tmp_path / "runs.jsonl"]
    first = run(*arguments)
    assert first.err.count("Run ") == 2 * (8 + 4)
    assert first.err.count("Stage 1 (made)") == 2 * (6 + 2)
    assert all(text in first.out for text in ("| all | 600 |", "| two |", " ± "))
    assert run(*arguments) == (0, first.out, "")


def test_a_bad_record_or_output_folder_stops_before_training(run, tmp_path, records):
    assert "no model folder" in run("train", "symbols", records, "-o", tmp_path).err
    records.write_text(format_records(RECORDS[:2]) + "{}\n")
    status, _, err = run("train", "symbols", records, "-o", tmp_path / "model")
    assert (status, err.count("\n")) == (1, 1)
    assert "field.jsonl:3: " in err
