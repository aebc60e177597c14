import json

LABELLED = {
    "id": "a",
    "note": "mine",
    "text": "where $T$ is the temperature (K).",
    "symbols": [{"span": [6, 9], "definition": [[17, 28]], "unit": [30, 31]}],
}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def test_predict_fills_in_labels_and_keeps_other_fields(run):
    wrong = LABELLED | {"symbols": [{"span": [6, 9], "definition": [[0, 5]]}]}
    result = run("predict", "-", stdin=lines(wrong, {"text": "No maths."}))
    first, second = map(json.loads, result.out.splitlines())
    assert first["symbols"][0].pop("score") > 0.5
    assert (first, second) == (LABELLED, {"text": "No maths.", "symbols": []})


def test_assume_defined_answers_every_span(run):
    record = lines({"text": "An increase in $T$ follows."})
    assert not json.loads(run("predict", "-", stdin=record).out)["symbols"][0]["definition"]
    assert json.loads(run("predict", "-", "--assume-defined", stdin=record).out)["symbols"][0][
        "definition"
    ]


def test_evaluate(run):
    wrong = LABELLED | {"symbols": [{"span": [6, 9], "definition": [[0, 5]]}]}
    figures = json.loads(run("evaluate", "-", stdin=lines(LABELLED, wrong)).out)
    assert (figures["definitions"], figures["exact"], figures["f1"]) == (2, 0.5, 0.5)


def test_evaluate_refuses_records_without_labels(run):
    status, _, err = run("evaluate", "-", stdin=lines({"text": "the mass $m$"}))
    assert status == 1
    assert ":1:" in err


def test_agreement_with_the_nomenclature(run):
    paper = (
        r"\documentclass{article}\begin{document} Here $T$ is the wall temperature and $q$ is the "
        r"heat flux.\nomenclature{$T$}{temperature}\nomenclature{$q$}{charge}"
        r"\nomenclature{$z$}{height}\end{document}"
    )
    figures = json.loads(run("agreement", "-", stdin=paper.encode()).out)
    assert (figures["entries"], figures["compared"], figures["agreement"]) == ({"-": 3}, 2, 0.5)
    assert figures["disagreements"][0]["symbol"] == "q"


def test_a_far_field_has_fewer_familiar_words(run, example):
    far = b"Here $a$ is the troubadour's rhyme scheme and $b$ is the sonnet stanza."
    near = json.loads(run("closeness", example).out)
    assert (
        json.loads(run("closeness", "-", stdin=far).out)["familiar_words"] < near["familiar_words"]
    )


def test_twins(run, example):
    figures = json.loads(
        run("twins", example, "-", stdin=b"Here $q$ is the volumetric flow rate.").out
    )
    assert figures["pdf_in_source"]["share"] == 1
    assert figures["source_in_pdf"]["share"] < 0.2
