import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossator.document import find_maths
from glossator.errors import InputError
from glossator.records import Label, Record, check_offsets
from glossator.training.symbols.augment import SETS, Template, augment, load_templates
from glossator.training.symbols.coordinated import coordinate
from glossator.training.symbols.pairs import Pair, pairs_by_language


def pair(number, words=None):
    return Pair(f"$x_{{{number}}}$", Record(words or f"quantity {number}", ()))


def defined(record):
    return [
        (
            record.text[slice(*label.span)],
            [record.text[slice(*piece)] for piece in label.definition],
        )
        for label in record.symbols
        if label.definition
    ]


def test_the_sets_are_nested_and_follow_the_papers_table():
    sets = {name: load_templates(name, "en") for name in SETS}
    assert set(sets["20"]) < set(sets["100"]) < set(sets["600"])
    for name, templates in sets.items():
        counts = Counter(template.pairs for template in set(templates))
        assert tuple(counts[pairs] for pairs in range(1, 7)) == SETS[name]


@settings(max_examples=15)
@given(st.integers(1, 2000), st.integers(0, 99), st.sampled_from(["en", "ja"]))
def test_every_pair_is_used_once_with_exact_offsets(count, seed, language):
    pairs = [pair(number) for number in range(count)]
    seen = []
    for record, _ in augment(pairs, load_templates("600", language), seed):
        check_offsets(record)
        assert list(record.spans) == find_maths(record.text)
        seen += [(re.search(r"\d+", symbol)[0], words) for symbol, words in defined(record)]
    assert sorted(seen) == sorted((str(number), [f"quantity {number}"]) for number in range(count))


def test_templates_go_in_turn_and_large_ones_are_passed_over_at_the_end():
    one = Template("[symbol_1] is [primary_1].", 1)
    two = Template("[symbol_1], [symbol_2] are [primary_1], [primary_2].", 2)
    filled = augment([pair(number) for number in range(5)], [one, two], 0)
    assert [sentence.pairs for sentence in filled] == [1, 2, 1, 1]


def test_the_seed_decides():
    def made(seed):
        return list(
            augment([pair(number) for number in range(30)], load_templates("20", "en"), seed)
        )

    assert made(1) == made(1) != made(2)


def test_maths_inside_a_definition_keeps_its_label():
    text = "$F_i = 2$ is the flow of species $i$"
    source = Record(text, (Label((0, 9), ((17, 36),)), Label((33, 36), ((25, 32),))))
    first = pairs_by_language([source])["en"][0]
    [(record, _)] = augment([first], [Template("Call the [primary_1] [symbol_1].", 1)], 0)
    assert defined(record) == [("$i$", ["species"]), ("$F_{i}$", ["flow of species $i$"])]


def test_names_that_share_words_become_two_pieces():
    [record] = coordinate([pair(1, "gas density"), pair(2, "liquid density"), pair(3, "time")], 0)
    found = dict(defined(record))
    assert [" ".join(found[symbol]) for symbol in sorted(found)] == [
        "gas density",
        "liquid density",
    ]
    assert sorted(map(len, found.values())) == [1, 2]


@pytest.mark.parametrize(
    "line",
    [
        "[symbol_1] alone",
        "no slot",
        "[symbol_2] is [primary_2]",
        "[symbol_1] [symbol_1] [primary_1]",
        "[symbol_1] is [primary_1] in [unit_2]",
        "[symbol_1] is [primary_1] or [primry_2]",
        "[symbol_1] is [primary_1] at $t$",
    ],
)
def test_a_malformed_template_is_refused_with_its_line(tmp_path, line):
    path = tmp_path / "mine.txt"
    path.write_text(f"# Mine\n[symbol_1] is the [primary_1].\n{line}\n")
    with pytest.raises(InputError, match=r"mine\.txt:3: "):
        load_templates(str(path), "en")


def test_the_command_takes_a_users_templates_and_counts_what_is_left(run, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("[symbol_1], [symbol_2]: [primary_1], [primary_2]")
    record = '{"text": "mass $m$", "symbols": [{"span": [5, 8], "definition": [[0, 4]]}]}\n'
    result = run("augment", "-", "--templates", path, stdin=3 * record.encode())
    assert json.loads(result.out)["text"] == "$m$, $m$: mass, mass"
    assert "1 pairs were left over" in result.err
