import pytest

from glossator.errors import InputError
from glossator.records import format_records, parse_records

GOOD = '{"text": "the mass $m$", "symbols": [{"span": [9, 12], "definition": [[4, 8]]}]}'


def test_records_survive_writing_and_blank_lines():
    records = parse_records(f"\n{GOOD}\n\n", "a")
    assert records[0].symbols[0].definition == ((4, 8),)
    assert parse_records(format_records(records), "b") == records


def test_a_bare_sentence_gets_its_spans():
    [record] = parse_records('{"text": "\\\\$5 buys $x$ or $$y = 1$$"}', "a", labelled=False)
    assert [record.text[slice(*span)] for span in record.spans] == ["$x$", "$$y = 1$$"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not a JSON object"),
        ("[1]", "not a JSON object"),
        ('{"symbols": []}', "text"),
        (GOOD.replace("12]", "13]"), "no span"),
        (GOOD.replace("[4, 8]", "[8, 4]"), "no span"),
        (GOOD.replace(', "definition": [[4, 8]]', ""), "definition"),
        (GOOD.replace("}]}", '}, {"span": [0, 3], "definition": []}]}'), "out of order"),
    ],
)
def test_a_malformed_record_is_refused_with_its_line(line, cause):
    with pytest.raises(InputError, match=f"^mine.jsonl:3: .*{cause}"):
        parse_records(f"{GOOD}\n\n{line}\n", "mine.jsonl")
