"""Values, composed meanings and shared entries, with a stand-in for the model's answers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator import symbols
from glossator.notation.quantity import read_quantity
from glossator.symbols.quotes import Finding, quote_pieces


@pytest.fixture
def read(latex, monkeypatch):
    """Each symbol's definitions. `said` gives the words that the model would find for a symbol."""

    def read(body, group="symbols", **said):
        document = latex(body)
        findings = [
            Finding(name, quote_pieces(one, [(at, at + len(text))], "prose", 0.9, None), group)
            for name, text in said.items()
            for one in document.sentences
            if (at := one.text.find(text)) >= 0
        ]
        monkeypatch.setattr(symbols, "read_prose", lambda *_: findings)
        return {one.latex: one.definitions for one in symbols.find_notation(document).symbols}

    return read


def tabular(*rows):
    return "\n\n\\begin{tabular}{llll}" + "\\\\\n".join(rows) + "\\end{tabular}\n\n"


def nomenclature(*rows):
    return r"\section*{Nomenclature}" + tabular(*rows) + r"\section{Model}"


@pytest.mark.parametrize(
    "text",
    [
        r"The gravity is $g = 9.81$ m/s$^2$.",
        r"The gravity $g = 9.81\,\mathrm{m/s^2}$ acts.",
        r"The gravity is $g = \SI{9.81}{\metre\per\second\squared}$.",
        r"The gravity is $g$ = 9.81 m s$^{-2}$ in this work.",
        r"Here $g$ is the gravity (9.81 m/s$^2$).",
        r"Here $g$ is the gravity. We take $g \approx 9.81$~m/s$^2$, and $h = 2$ m.",
        r"gravity を $g$ とし，$g=9.81$ m/s$^2$とする．",
        "Here $g$ is the gravity." + tabular("Parameter & Value", "$g$ (m/s$^2$) & 9.81"),
    ],
)
def test_a_value_with_its_unit(read, text):
    [one] = read(text, g="gravity")["g"]
    assert (one.value, one.normal_unit, one.dimension) == ("9.81", "m/s²", "[length]/[time]²")


@pytest.mark.parametrize(
    "text",
    [
        "We use $L = 2$ m. Then we use $L = 3$ m.",
        "We use $L = 2, 3, 4$ m.",
        "We use $L = 2$ and 3 m.",
        "We use $L = 2$--4 m.",
        "We use $L = 2$ m to 4 m.",
        "When $L = 2$ m, it breaks.",
        "We use $L = 2$ m for the first run.",
        "$L = 2$ mのとき，壊れる．",
        "We use $L = 2h$.",
        "We use $L = 2 m$.",
        "We use $L = 1/2$.",
        "We use $L = 2$ furlongs.",
        "We use $L(0) = 2$ m.",
        "Thus $L = 0$.",
        r"\begin{figure}\caption{Flow with $L = 2$ m.}\end{figure}",
        "We use $L = 2$ m." + tabular("Run & $L$", "first & 2", "second & 3"),
    ],
)
def test_a_case_is_no_value(read, text):
    assert read(f"Here $L$ is the length. {text}", L="length")["L"][0].value is None


def test_a_value_never_stands_beside_another_unit(read):
    found = read(nomenclature("$T$ & temperature & K") + r"We use $T = 25$ $^\circ$C.")
    assert (found["T"][0].value, found["T"][0].unit) == (None, "K")


def test_two_tables_that_disagree_give_no_value(read):
    tables = [
        tabular("Symbol & Name & Value", f"$L$ & length & {n} m", "$w$ & width & 5 m") for n in "23"
    ]
    found = read("Or else:".join(tables))
    assert (found["L"][0].value, found["w"][0].value) == (None, "5")


@pytest.mark.parametrize(("header", "values"), [("Value", ["9.81", None]), ("Page", [None, None])])
def test_a_nomenclature_with_a_column_of_numbers(read, header, values):
    rows = [f"Symbol & Meaning & {header} & Unit", "$g$ & gravity & 9.81 & m/s$^2$"]
    found = read(nomenclature(*rows, "$T$ & temperature & -- & K"))
    assert [own[0].value for own in found.values()] == values
    assert [own[0].normal_unit for own in found.values()] == ["m/s²", "K"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (r"viscosity, $1.8\times10^{-5}$ Pa s", ("viscosity", "1.8×10⁻⁵", "Pa s")),
        ("heat ratio (= 1.4)", ("heat ratio", "1.4", None)),
        ("density (25 °C)", ("density (25 °C)", None, None)),
        ("constant of Eq. (2.3)", ("constant of Eq. (2.3)", None, None)),
        ("reduced pressure [$p/p_c$]", ("reduced pressure [$p/p_c$]", None, None)),
        ("price [coins]", ("price", None, "coins")),
    ],
)
def test_the_end_of_an_entry(read, entry, expected):
    [one] = read(nomenclature(f"$x$ & {entry}"))["x"]
    assert (one.text, one.value, one.unit) == expected


def test_a_paper_of_dimensions_has_no_litres(read):
    found = read(nomenclature("$x$ & depth [L]", "$c$ & density [M/L$^3$]"))
    assert (found["x"][0].unit, found["x"][0].normal_unit) == ("L", None)


@pytest.mark.parametrize(
    ("entry", "texts"),
    [
        ("stator and rotor slots, respectively", ["stator slots", "rotor slots"]),
        ("number of pins and of fins", None),
        (
            "number of hot and cold tubes, respectively",
            ["number of hot tubes", "number of cold tubes"],
        ),
        ("inlet and outlet temperature", ["inlet temperature", "outlet temperature"]),
        ("length and width of the plate", ["length of the plate", "width of the plate"]),
        ("density and dynamic viscosity, respectively", ["density", "dynamic viscosity"]),
        ("それぞれ固定子と回転子のスロット数", ["固定子のスロット数", "回転子のスロット数"]),
        ("torque and angular speed, respectively", None),
        ("constants of heat and mass transfer", None),
    ],
)
def test_an_entry_for_two_symbols(read, entry, texts):
    found = read(nomenclature(f"$a$, $b$ & {entry}"))
    assert [own[0].text for own in found.values()] == (texts or [entry, entry])


def test_listed_units_go_to_their_own_meanings(read):
    found = read(nomenclature("$L$ & length, load & m, kN", "$m$, $t$ & mass and time & kg, s"))
    assert [(one.text, one.unit) for own in found.values() for one in own] == [
        ("length", "m"), ("load", "kN"), ("mass", "kg"), ("time", "s"),
    ]  # fmt: skip


LISTS = nomenclature(
    "$T$ & temperature, 293.15 K", "$T_{out}$ & exhaust temperature", "$c_p$ & heat capacity",
    "$P$ & pressure, price", "Subscripts &", "in & Inlet", "out & outlet", "w & water",
    "b & brine, bottom",
)  # fmt: skip


def test_a_composed_meaning_has_the_unit_but_not_the_value_of_its_base(read):
    [one] = read(LISTS + "$T_{in}$")["T_{in}"]
    assert (one.text, one.origin) == ("temperature (inlet)", "composed")
    assert (one.normal_unit, one.value) == ("K", None)


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("T_{w,in}", ["temperature (water, inlet)"]),
        ("c_{p,w}", ["heat capacity (water)"]),
        ("T_{out}", ["exhaust temperature"]),
        *((name, []) for name in ["T_{sat}", "T_{b}", "P_{in}", "T_{in,2}", r"\bar{T}_{in}"]),
    ],
)
def test_only_what_is_explained_once_is_composed(read, name, texts):
    assert [one.text for one in read(f"{LISTS}${name}$")[name]] == texts


def test_an_index_is_explained_for_its_passage_alone(read):
    text = "The subscript denotes the species in $T_i$. " + "It is so. " * 20 + "See $c_{p,i}$."
    found = read(LISTS + text, group="subscripts", i="species")
    assert [len(found[name]) for name in ("T_{i}", "c_{p,i}")] == [1, 0]


@given(st.integers(-999, 999), st.integers(-20, 20), st.sampled_from(["m", "kg/m$^3$", "W/(m K)"]))
def test_a_quantity_is_the_same_wherever_its_maths_ends(digits, power, unit):
    inside = read_quantity(rf"${digits}\times10^{{{power}}}$ {unit}, and")
    assert inside == read_quantity(rf"{digits}$\times$10$^{{{power}}}$ {unit}, and")
    assert inside[1:] == (unit, ", and")
