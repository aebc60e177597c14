import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator import pipeline
from glossator.analysis import Analysis, Definition, Symbol
from glossator.check import check_notation, report_on
from glossator.check.silence import parse_rules
from glossator.document import Block, Document, Location, Maths, Sentence, find_maths
from glossator.notation import read_formula

FILLER = ["The rig ran all night."] * 6


def paper(*lines, page=None):
    """A line is a paragraph; `# ` starts a heading and `* ` an entry. `x|words>>` defines x."""
    sentences, blocks, rows = [], [], {}
    for number, line in enumerate(lines):
        *marks, text = line.split(">>")
        kind = {"# ": "heading", "* ": "nomenclature"}.get(text[:2], "paragraph")
        place = Location("paper.tex", None if page else number + 1, page, number)
        maths = [Maths(span, place, text[span[0] + 1] == "$") for span in find_maths(text)]
        sentences.append(Sentence(text, place, tuple(maths)))
        blocks.append(Block(kind, number, number + 1, level=1))
        for one in maths:
            for name in read_formula(sentences[-1].latex(one)).symbols:
                rows.setdefault(name, [])
        for name, words in (mark.split("|") for mark in marks):
            start, origin = text.index(words), kind.replace("paragraph", "prose")
            quote = text, ((start, start + len(words)),), place
            rows.setdefault(name, []).append(Definition(words, None, None, origin, 0.95, *quote))
    return Analysis(
        source="paper.tex",
        title=None,
        language="en",
        warnings=(),
        symbols=tuple(Symbol(n, 1, tuple(own), Location("paper.tex")) for n, own in rows.items()),
        document=Document("paper.tex", None, "en", tuple(sentences), tuple(blocks)),
    )


def defines(name, words):
    return f"{name}|{words}>>Here ${name}$ is the {words}."


def listed(name, words):
    return f"{name}|{words}>>* ${name}$ {words}"


def found(*lines):
    return [(one.kind, one.symbol, one.location.line) for one in check_notation(paper(*lines))]


@pytest.mark.parametrize(
    ("text", "symbol"),
    [
        (r"The loss is $$Q = \zeta k$$", r"\zeta"),
        (r"The loss grows with $\zeta$.", r"\zeta"),
        (r"The loss is $$Q = k \exp(-1/RT_0)$$ at the temperature $T$.", "R"),
        (r"The loss is $$Q = C_d k$$ for the heat capacity $C_p$.", "C_{d}"),
        (r"損失は $$Q = \zeta k$$ となる．", r"\zeta"),
    ],
)
def test_a_symbol_that_nothing_explains(text, symbol):
    assert found(defines("k", "stiffness"), text) == [("undefined", symbol, 2)]


@pytest.mark.parametrize(
    "text",
    [
        r"$$Q = \sum_{q=1}^{5} q k + \int k \, dξ$$",
        r"$$\frac{\partial k}{\partial t} = k x y z$$",
        r"$$Q = k_2 + k_{in} + \bar{k}_i + \Delta k$$",
        r"$$Q = a_0 + a_1 k + a_2 k^2$$",
        r"$$Q = 2 k [W/m^2] + 100 cm$$",
        r"It is 5 $\mu$m thick, and holds $CO_2$ and $H_2O$.",
        r"$$Q = \beta k, \quad \beta \equiv 2 k$$",
        r"$$Q = \beta k$$ for the slip $\beta$.",
        r"$$Q = \beta k$$ where $\beta$ stands for the slip.",
        r"$$Q = \beta k$$ $$\beta - \, slip \, factor$$",
        r"$$Q = \epsilon k$$ for a small parameter ɛ.",
        r"$$Q = B k$$ where B is the width.",
        r"$$Q = V k$$ for each unit of volume.",
        r"It is cured by $\beta$ and $\gamma$ radiation.",
        r"$$Q = k \ln k + klnk$$",
        r"$$f(\zeta) = k \zeta$$ $$Q = \oint k \, dS$$",
        r"$$Q = k \beta$$ ここで$\beta$は滑りを表す．",
    ],
)
def test_the_author_has_the_benefit_of_the_doubt(text):
    assert found(defines("k", "stiffness"), text) == []


def test_a_definition_that_comes_late():
    use, definition = r"$$Q = 2 \beta$$", defines(r"\beta", "slip")
    [finding] = check_notation(paper(use, *FILLER, definition))
    assert (finding.kind, finding.location.line, finding.related.line) == ("defined-late", 1, 8)
    assert found(use, FILLER[0], "# Results", definition) == [("defined-late", r"\beta", 1)]
    assert found(use, definition) == []
    assert found(use, *[defines(name, "span") for name in "abcfgh"], definition) == []
    assert found(use, *FILLER, definition, listed(r"\beta", "slip")) == []


@pytest.mark.parametrize(
    ("first", "second", "clash"),
    [
        ("gas density", "reflectance", True),
        ("specimen radius", "gas constant", True),
        ("温度", "周期", True),
        ("height", "elevation", False),
        ("solidity", "chord-to-radius ratio", False),
        ("mass source", "rate of mass addition", False),
    ],
)
def test_two_meanings_are_two_kinds_of_quantity(first, second, clash):
    expected = [("two-meanings", "R", 8)] * clash
    assert found(defines("R", first), *FILLER, defines("R", second)) == expected


def test_a_chapter_may_reuse_a_letter_unless_the_nomenclature_has_it():
    chapter = ["# Chapter", *FILLER * 25]
    thesis = [*chapter, defines("R", "radius"), *chapter * 3, defines("R", "resistance")]
    assert found(*thesis) == []
    assert found(*thesis, *FILLER, listed("R", "radius")) == [("two-meanings", "R", len(thesis))]
    assert found(*thesis, listed("R", "radius"), listed("R", "resistance")) == []


def test_entries_that_are_never_used():
    entries = [listed(name, "length") for name in ("T", "M_{i}", "B", "L_{w}", "L_{in}")]
    text = "$$T_{in} = M_{CO} L_{in}$$ for all B."
    assert found(*entries, text) == [("unused", "L_{w}", 4)]


def test_a_list_that_is_mostly_unused_is_one_finding():
    [finding] = check_notation(paper(*(listed(name, "length") for name in "bcfghkpqrs")))
    assert finding.message.endswith("like 9 more in this list")


@given(st.text("abRT_^{}[]()=, \\", max_size=20), st.text(max_size=12))
def test_findings_name_symbols_of_the_paper(latex, words):
    words = words.replace(">>", "").replace("$", "").replace("\\", "")
    analysis = paper(f"So {words} $$Q = {latex} $$ and $b$ {words}")
    names = {symbol.latex for symbol in analysis.symbols}
    assert {finding.symbol for finding in check_notation(analysis)} <= names


FAULTY = paper(r"$$Q = \zeta B_{a,b}$$", r"$$P = 2 \omega$$", listed("L", "length"))


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A paper in a folder below the current one, that reads as FAULTY."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pipeline, "analyse", lambda *_, **__: FAULTY)
    path = Path("my 論文", "paper.tex")
    path.parent.mkdir()
    path.write_text("\\documentclass{article}\\begin{document}Text.\\end{document}")
    return path


def remaining(source, rules=""):
    return [one.symbol for one in report_on(FAULTY, source, parse_rules(rules)).findings]


def test_rules_name_a_kind_a_symbol_or_both(source):
    assert remaining(source, "undefined") == ["L"]
    assert remaining(source, r"ζ, $B_{\rm a,b}$, unused:\omega") == [r"\omega", "L"]
    [warning] = report_on(FAULTY, source, parse_rules("unsued")).warnings
    assert "unsued" in warning.message


def test_comments_silence_their_line_or_what_they_name(source):
    source.write_bytes("a % glossator: ignore\r\n\r\n%glossator: ignore L\r\n".encode("utf-16"))
    assert remaining(source) == [r"\omega"]


def test_lines_open_from_the_current_folder(run, source):
    for argument in (source, source.parent):
        result = run("check", argument)
        assert result.status == 3
        assert result.out.splitlines()[2] == rf"{source}:2: undefined: $\omega$ is never defined"
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.write(source)
    assert run("check", "all.zip").out.startswith(str(Path("all.zip", "paper.tex:1: ")))


def test_a_pdf_gives_pages_and_no_control_characters(run, source, monkeypatch):
    analysis = paper(listed("L", "length\x1b[2J"), page=4)
    monkeypatch.setattr(pipeline, "analyse", lambda *_, **__: analysis)
    out = run("check", source).out
    assert out.startswith(f"{source} p. 4: unused: ")
    assert "\x1b" not in out


def test_nothing_remains_after_silencing_and_correcting(run, source):
    Path("ignored").write_text("# Seen\n\nunused\n\\zeta # the loss\n", "utf-8-sig")
    Path("fixes.toml").write_text("[[correction]]\nsymbol = 'ω'\ntext = 'speed'", "utf-8")
    options = ["--ignore-file", "ignored", "--corrections", "fixes.toml"]
    report = json.loads(run("check", source, *options, "--format", "json").out)
    assert ([one["symbol"] for one in report["findings"]], report["silenced"]) == (["B_{a,b}"], 2)
    result = run("check", source, *options, "--ignore", "B_{a,b}")
    assert result == (0, "", "no findings, 3 silenced\n")


def test_the_example_never_defines_the_gas_constant(run, example):
    result = run("check", example)
    assert (result.status, "undefined: $R$" in result.out) == (3, True)
    assert run("check", example, "--ignore-file", "missing").status == 1
