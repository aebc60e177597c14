import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from glossator.analysis import Analysis, Definition, Entry, Problem, Statement, Symbol
from glossator.document import Document, Location
from glossator.library import Library, store
from glossator.library.database import connect, transaction
from glossator.library.entries import reading_of

PLACE = Location("main.tex", line=7, sentence=0)


def defined(text, unit=None, score=0.9):
    return Definition(text, unit, None, "prose", score, f"It is the {text}.", (), PLACE)


def symbol(latex, *definition):
    return Symbol(latex, 1, (defined(*definition),), PLACE)


def problem(content, sentence, solution):
    return Problem(content, sentence, (), None, 0.8, PLACE, Statement(solution, PLACE))


def reading(name, *symbols, **more):
    document = Document("main.tex", name, "en", (), ())
    found = Analysis(
        source="main.tex",
        title=name,
        language="en",
        warnings=(),
        symbols=symbols,
        document=document,
        **more,
    )
    return Path("/papers", name, "main.tex").absolute(), b"", reading_of(found)


def put(library, *readings):
    with connect(library.path, create=True) as db, transaction(db):
        store.put(db, readings)
    return library


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    english = reading(
        "reactor",
        symbol("T_{in}", "inlet temperature of the coolant", "K"),
        symbol("T", "temperature", "K"),
        symbol("t", "time", "s"),
        symbol("c_{p}", "specific heat capacity", "J kg$^{-1}$ K$^{-1}$"),
        symbol(r"\rho", "gas density", "kg/m$^3$"),
        symbol(r"\rho_{s}", "densities of the solids", "g/cm3"),
        symbol(r"\dot{m}", "mass flow rate", "bushels a day"),
        symbol(r"\varepsilon", "Péclet matrix"),
        symbol("z", "=1+1 [red]\x1b[2Jmarkup"),
        abbreviations=(Entry("CSTR", defined("continuous stirred tank")),),
        problems=(
            problem("temperature runs away", "But temperature runs away.", "We add a jacket."),
        ),
    )
    japanese = reading(
        "熱",
        symbol(r"\theta", "反応器の温度"),
        symbol("v", "速度"),
        symbol("Q", "熱"),
        symbol("k", "熱伝導率", "W/(m・K)"),
        symbol("E", "活性化エネルギー"),
        problems=(
            problem("データが少ない", "データが少ないという問題がある。", "そこで生成する。"),
        ),
    )
    return put(Library(tmp_path_factory.mktemp("shelf") / "library.db"), english, japanese)


def found(library, query, **options):
    return [hit.symbol or hit.text for hit in library.search(query, **options)]


@pytest.mark.parametrize(
    ("queries", "expected"),
    [
        (["temperature", "Temperatures"], ["T", "T_{in}", "temperature runs away"]),
        (["density", "densities"], [r"\rho", r"\rho_{s}"]),
        (["gases", "density of the gas", "density kg/m3", "rho density"], [r"\rho"]),
        (["masses", "ṁ", r"\dot m", "flow-rate", "bushels a day"], [r"\dot{m}"]),
        (["c_p", "cₚ", "$c_{\\rm p}$", "Cp", "J/(kg K)", "J/kg/K", '"heat" (capacity*'], ["c_{p}"]),
        (["rho", "ρ", r"\rho", "kg/m^3", "kg m-3", "kg·m⁻³"], [r"\rho"]),
        (["rho_s", "ρₛ"], [r"\rho_{s}"]),
        (["T_in", "T_{in}", "Tᵢₙ"], ["T_{in}"]),
        (["T"], ["T"]),
        (["epsilon", "ε", "ϵ", "peclet matrices"], [r"\varepsilon"]),
        (["cstr", "stirred tanks"], ["CSTR"]),
        (["jacket"], ["temperature runs away"]),
        (["温度", "反応器", "温度　反応", "反応の温度"], [r"\theta"]),
        (["熱"], ["Q", "k"]),
        (["伝導", "W/m/K"], ["k"]),
        (["エネルギー", "ｴﾈﾙｷﾞｰ"], ["E"]),
        (["データ", "少ない", "生成"], ["データが少ない"]),
        (["湿度", "", " ", "*", "NEAR(", "no such words as gas"], []),
    ],
)
def test_queries(shelf, queries, expected):
    assert {query: found(shelf, query) for query in queries} == dict.fromkeys(queries, expected)
    assert all(hit.complete for query in queries for hit in shelf.search(query))


@pytest.mark.parametrize("query", ["molar heat capacity", "gas heat capacity"])
def test_some_of_the_words_serve_where_nothing_has_all(shelf, query):
    [hit] = shelf.search(query)
    assert (hit.symbol, hit.complete) == ("c_{p}", False)


def test_one_way_alone_and_a_share_of_the_limit_for_each(shelf):
    assert found(shelf, "temperature", by="problem") == ["temperature runs away"]
    assert found(shelf, "temperature", limit=2) == ["T", "temperature runs away"]
    assert found(shelf, "K", by="unit") == ["T", "T_{in}"]


@given(st.text() | st.text(alphabet="\"'*^:(){}\\$_-/+ \x00\ud800ANDORmK温の12", max_size=30))
@example("{" * 5000)
@example("x_" * 30)
@example("(" * 119)
@example(" ".join(f"w{n}-v{n}" for n in range(500)))
def test_anything_is_a_query(shelf, query):
    assert len(shelf.search(query, limit=3)) <= 3


def test_the_best_come_first_whenever_they_were_stored(library):
    put(library, *(reading(f"p{n}", symbol("a", "wall temperature")) for n in range(30)))
    put(library, reading("q", symbol("b", "temperature", None, 0.6)))
    put(library, reading("r", symbol("c", "temperature"), symbol("a", "area of the wall", None, 1)))
    assert found(library, "temperature", limit=3) == ["c", "b", "a"]
    assert library.search("a")[0].text == "area of the wall"


def test_replaced_and_removed_papers_leave_nothing_in_the_index(library, stored):
    put(library, reading("p", symbol("a", "old area")), reading("q", symbol("b", "other area")))
    put(library, reading("p", symbol("c", "new area")))
    assert (found(library, "old"), found(library, "area")) == ([], ["c", "b"])
    library.remove("q/main.tex")
    assert (found(library, "area"), stored()) == (["c"], ["main.tex"])


def test_search_does_not_wait_for_a_writer(library):
    put(library, reading("p", symbol("a", "area")))
    with connect(library.path) as db, transaction(db):
        db.execute("PRAGMA cache_size = 1")  # So that the change reaches the disk before its end.
        store.put(db, (reading(f"q{n}", symbol("b", "area")) for n in range(200)))
        assert found(library, "area") == ["a"]
    assert len(found(library, "area", limit=999)) == 201


def test_the_command_quotes_paper_and_place(run, shelf):
    search = ("search", "--library", shelf.path)
    assert run(*search, "gas", "density").out == (
        "ρ  gas density  [kg/m³]\n    “It is the gas density.”\n    reactor/main.tex:7\n"
    )
    assert "Solution: “We add a jacket.”" in run(*search, "runs away").out
    [hit] = json.loads(run(*search, "温度", "--format", "json").out)
    assert (hit["paper"], hit["location"]["line"]) == ("熱/main.tex", 7)
    assert run(*search, "--format", "json", "--", "-nothing") == (0, "[]\n", "Nothing was found.\n")


def test_a_papers_text_stays_text(run, shelf):
    search = ("search", "z", "--library", shelf.path)
    assert "[red]\ufffd[2J" in run(*search).out
    [row] = csv.DictReader(io.StringIO(run(*search, "--format", "csv").out))
    assert row["text"].startswith("'=1+1")


def test_compare_takes_the_librarys_papers(shelf):
    assert shelf.compare().papers == ("reactor/main.tex", "熱/main.tex")
    assert shelf.compare("熱").papers == ("熱/main.tex",)
