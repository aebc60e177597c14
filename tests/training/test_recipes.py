import json

import pytest

from glossator.errors import InputError
from glossator.training.recipe import RECIPES, read_recipe
from glossator.training.symbols.sources import read_sources
from glossator.training.symbols.symlink import read_symlink

RECIPE = """base = "x"
[data.field]
kind = "records"
[[stage]]
data = ["field"]
[[stage]]
data = ["field"]
epochs = 2
"""


def test_the_published_recipe_is_the_papers():
    recipes = {path.stem: read_recipe(path) for path in RECIPES.glob("*.toml")}
    published = recipes["published"]
    assert (published.base, published.method) == ("microsoft/deberta-v3-large", "per-symbol")
    assert [(s.data, s.validation) for s in published.stage] == [
        (("symlink",), 0.25),
        (("templates",), 0.25),
        (("field",), None),
    ]
    assert {(s.epochs, s.batch, s.learning_rate) for s in published.stage} == {(3, 8, 1e-5)}


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("epochs = 2", "epochs = 0", 8),
        ("epochs = 2", "epoch = 2", 8),
        ("epochs = 2", "epochs = = 2", 8),
        ('"records"', '"recods"', 3),
        ('data = ["field"]\nepochs', 'data = ["feld"]\nepochs', 7),
        ('"x"', "3", 1),
    ],
)
def test_a_malformed_recipe_is_refused_with_its_line(tmp_path, old, new, line):
    (tmp_path / "r.toml").write_text(RECIPE.replace(old, new))
    with pytest.raises(InputError, match=rf"r\.toml:{line}: "):
        read_recipe(tmp_path / "r.toml")


def unlabelled(tmp_path, option=""):
    texts = {"a": "where $m$ is the total mass.", "b": "Then $m$ doubles."}
    rows = (json.dumps({"id": name, "text": text}) for name, text in texts.items())
    (tmp_path / "u.jsonl").write_text("\n".join(rows))
    source = f'"unlabelled"\npaths = ["u.jsonl"]\n{option}'
    (tmp_path / "r.toml").write_text(RECIPE.replace('"records"', source))
    records = read_sources(read_recipe(tmp_path / "r.toml"), tmp_path)["field"]
    return {record.id: record.symbols[0].definition for record in records}


def test_a_teacher_labels_unlabelled_text(tmp_path):
    assert unlabelled(tmp_path) == {"a": ((17, 27),), "b": ()}


def test_labels_are_joined_to_their_text_by_id(tmp_path):
    label = {"id": "a", "symbols": [{"span": [6, 9], "definition": [[23, 27]]}]}
    (tmp_path / "l.jsonl").write_text(json.dumps(label))
    assert unlabelled(tmp_path, 'labels = "l.jsonl"') == {"a": ((23, 27),)}


def test_symlink_is_detokenised_and_loses_its_articles(tmp_path):
    text = "No maths here .\nLet $w$ be the half - width ( in feet ) , and $z$ large ."

    def entity(words, within=""):
        start = text.index(within or words) + bool(within)
        return {"start": start, "end": start + len(words), "text": words}

    paragraph = {
        "document": "2001.00001v2.Title",
        "text": text,
        "entity": {"T1": entity("the half - width"), "T2": entity("w", "$w$")},
        "relation": {"R1": {"label": "Direct", "arg0": "T1", "arg1": "T2"}},
    }
    for name in ("train.json", "dev.json"):
        (tmp_path / name).write_text(json.dumps({"same": paragraph}))
    [record] = read_symlink([tmp_path])
    assert record.text == "Let $w$ be the half-width (in feet), and $z$ large."
    assert record.text[slice(*record.symbols[0].definition[0])] == "half-width"
    assert (record.doc, record.symbols[1].definition) == ("arxiv-2001.00001", ())
