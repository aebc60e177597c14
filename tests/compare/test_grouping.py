import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.library.compare import compare, select
from glossator.library.compare.lexicon import lexicon
from glossator.library.compare.wording import key_of

SAME = [
    ("heat of reaction", "reaction enthalpy"),
    ("standard heats of reaction", "Standard enthalpy of the reaction"),
    ("density of the gas at the inlet", "inlet gas density"),
    ("heat-transfer coefficients", "coefficient of heat transfer"),
    ("vapour pressure", "vapor pressure"),
    ("latent heat of vaporisation", "enthalpy of evaporation"),
    ("fibre radii", "radius of the fiber"),
    ("Young’s modulus", "modulus of elasticity"),
    ("Damköhler number", "Damkohler numbers"),
    ("molar mass of species $i$", "molecular weight of the $k$th component"),
    ("rate of reaction $j$", "reaction rate"),
    ("wall heat flux $q''$", "heat flux at the wall"),
    ("heat release rate (HRR)", "rate of heat release, kW"),
    ("non-dimensional time", "dimensionless time"),
    ("mass per unit area", "mass per area"),
    ("ratio of specific heats", "heat capacity ratio"),
    ("acceleration due to gravity", "gravitational acceleration"),
    ("temperature (inlet)", "inlet temperature"),
    ("反応熱", "heat of reaction"),
    ("流体の密度", "density of the fluid"),
    ("入口におけるガス温度", "gas inlet temperature"),
    ("定圧比熱", "specific heat capacity at constant pressure"),
    ("成分$i$のモル分率", "mole fraction"),
    ("活性化エネルギ", "activation energy"),
    ("ﾚｲﾉﾙｽﾞ数", "Reynolds number"),
    ("単語の長さ", "単語長さ"),
    ("文書の類似度", "文書類似度"),
]
APART = [
    ("inlet temperature", "outlet temperature"),
    ("inlet temperature", "temperature"),
    ("temperature (inlet)", "temperature (outlet)"),
    ("temperature, inlet", "temperature, outlet"),
    ("gas density", "liquid density"),
    ("kinematic viscosity", "dynamic viscosity"),
    ("mass fraction", "mole fraction"),
    ("time constant", "constant time"),
    ("air-fuel ratio", "fuel-air ratio"),
    ("heat flow from gas to wall", "heat flow from wall to gas"),
    ("yield of $CO_2$", "yield of $CO$"),
    ("concentration of A", "concentration of B"),
    ("concentration of species $A$", "concentration of species $B$"),
    ("velocity in the $x$ direction", "velocity in the $y$ direction"),
    ("temperature of stream 1", "temperature of stream 2"),
    ("number of species", "number of reactions"),
    ("specific gravity", "gravitational acceleration"),
    ("specific gas constant", "universal gas constant"),
    ("入口温度", "出口温度"),
    ("加速度", "velocity"),
    ("反応速度", "反応速度定数"),
]


@pytest.mark.parametrize(("first", "second"), SAME)
def test_wordings_of_one_quantity_share_a_row(compared, first, second):
    [row] = compared(a=[("x", first)], b=[("y", second)]).quantities
    assert row.papers == ("a", "b")


@pytest.mark.parametrize(("first", "second"), APART)
def test_a_modifier_keeps_quantities_apart(compared, first, second):
    assert len(compared(a=[("x", first)], b=[("x", second)]).quantities) == 2


@pytest.mark.parametrize(
    "kind",
    ["constant", "Parameters", "empirical coefficient", "定数", "モデルのパラメーター", "$i$"],
)
def test_bare_kinds_are_neither_grouped_nor_flagged(compared, kind):
    found = compared(a=[("k", kind)], b=[("k", kind)], c=[("k", "thermal conductivity")])
    assert [row.papers for row in found.quantities] == [("c",), ("a",), ("b",)]
    assert not found.clashes


def rows(comparison):
    return sorted("".join(row.papers) for row in comparison.quantities)


def test_dimensions_split_a_row_and_scales_do_not(compared):
    units = {"a": "J/mol", "b": "kJ/kmol", "c": "J/kg", "d": None}
    found = compared(**{name: [("h", "heat of reaction", unit)] for name, unit in units.items()})
    assert rows(found) == ["ab", "c", "d"]


def test_a_use_without_a_unit_joins_a_clear_majority(compared):
    units = {"a": "K", "b": "K", "c": "°C", "d": "m", "e": None}
    found = compared(**{name: [("T", "temperature", unit)] for name, unit in units.items()})
    assert rows(found) == ["abce", "d"]


def test_a_unit_supplies_a_missing_qualifier(compared):
    found = compared(
        a=[("m", "mass flow rate", "kg/s")],
        b=[("F", "flow rate", "kg/h")],
        c=[("q", "flow rate", "L/min")],
        d=[("Q", "volumetric flow rate", "m^3/s")],
    )
    assert rows(found) == ["ab", "cd"]


def test_a_symbol_defined_twice_is_one_use_with_the_unit(compared):
    [row] = compared(a=[("T", "temperature"), ("T", "Temperature", "K")]).quantities
    assert [use.definition.unit for use in row.uses] == ["K"]


def test_symbols_that_only_their_subscripts_tell_apart_stay_alone(compared):
    found = compared(a=[("T_{in}", "temperatures"), ("T_{out}", "temperatures")], b=[("T", "温度")])
    assert rows(found) == ["a", "a", "b"]


@pytest.mark.parametrize(
    ("first", "second", "grouped"),
    [
        (("F", "flow rate"), ("q", "flow rate"), False),
        (("Q", "flow rate"), ("q", "flow rate", "L/s"), True),
        (("n", "concentration", "mol/L"), ("C", "concentration", "mol/m^3"), True),
        (("E", "efficiency"), (r"\eta", "efficiency"), False),
        (("i", "node"), ("i", "node"), False),
        (("i", "current"), ("I", "current"), True),
        (("h/RT", "enthalpy"), ("h", "enthalpy"), False),
    ],
)
def test_a_doubtful_wording_needs_the_unit_or_the_letter_too(compared, first, second, grouped):
    assert rows(compared(a=[first], b=[second])) == (["ab"] if grouped else ["a", "b"])


def test_a_row_is_named_in_english_and_shared_rows_lead(compared):
    found = compared(a=[("A", "area"), ("T", "温度")], b=[("T", "温度")], c=[("t", "temperature")])
    assert [row.name for row in found.quantities] == ["temperature", "area"]


def test_a_symbol_with_two_meanings_is_flagged(compared):
    [clash] = compared(
        a=[("k", "thermal conductivity")],
        b=[("k", "rate constant")],
        c=[("k", "heat conductivity of the wall")],
    ).clashes
    assert clash.latex == "k"
    assert [(one.name, one.papers) for one in clash.meanings] == [
        ("thermal conductivity", ("a", "c")),
        ("rate constant", ("b",)),
    ]


@pytest.mark.parametrize(
    ("first", "second", "flagged"),
    [
        ([("x", "density")], [("x", "gas density")], False),
        ([("x", "density"), ("x", "reflectance")], [("x", "density")], False),
        ([("x", "inlet temperature")], [("x", "outlet temperature")], True),
        ([("x", "enthalpy", "J/kg")], [("x", "enthalpy", "J/mol")], True),
    ],
)
def test_what_counts_as_a_clash(compared, first, second, flagged):
    assert bool(compared(a=first, b=second).clashes) is flagged


@pytest.mark.parametrize(
    ("find", "names"),
    [
        ("enthalpy", ["heat of reaction"]),
        ("heat", ["heat of reaction", "specific heat"]),
        ("比熱", ["specific heat"]),
        ("c_p", ["specific heat"]),
        ("cₚ", ["specific heat"]),
        ("ΔH", ["heat of reaction"]),
        ("\\{", []),
    ],
)
def test_rows_are_found_by_words_or_symbol(compared, find, names):
    whole = compared(a=[(r"\Delta H", "heat of reaction"), ("c_{p}", "specific heat")])
    assert sorted(row.name for row in select(whole, find).quantities) == names


def test_no_entry_of_the_lexicon_is_hidden_by_another():
    for usual, others in lexicon().names.items():
        assert {key_of(other) for other in others} <= {key_of(usual)}, usual
    for english, names in lexicon().japanese.items():
        assert {key_of(name) for name in names.split()} == {key_of(english)}, english


WORDINGS = st.sampled_from([text for pair in SAME[:6] + APART[:6] for text in pair]) | st.text(
    "ab $\\{}()[],/_の温度", max_size=12
)
USES = st.tuples(st.sampled_from(["x", "T_{1}"]), WORDINGS, st.sampled_from([None, "K", "m"]))


@given(st.dictionaries(st.sampled_from("abcd"), st.lists(USES, max_size=5)))
def test_no_symbol_is_lost_no_dimensions_mix_and_order_is_of_no_account(symbols_of, papers):
    found = compare(symbols_of(papers))
    uses = {(use.paper, use.latex) for row in found.quantities for use in row.uses}
    assert uses == {(name, one[0]) for name, listed in papers.items() for one in listed}
    for row in found.quantities:
        assert {use.definition.dimension for use in row.uses} <= {None, row.dimension}
    backwards = compare(symbols_of(dict(reversed(papers.items()))))
    assert set(backwards.quantities) == set(found.quantities)
