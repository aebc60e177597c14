import subprocess
import sys

import pint
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.notation import is_unit, read_unit
from glossator.notation.unit_names import IN_MATHS, NAMES
from glossator.notation.units import is_formula

SPELLINGS = {
    "W/(m² K)": r"W/m^2K | W/m$^2\cdot$K | W m⁻² K⁻¹ | Wm-2K-1 | W/K/m2 | $\frac{W}{m^2 K}$",
    "kJ/(kg K)": r"kJ kg^{-1} K^{-1} | kJ/kgK | kJ/kg-K | [kJ/(kg.K)] | \mathrm{kJ/(kg\,K)}",
    "kJ/(kg °C)": r"kJ/kg$^\circ$C | kJ/(kg℃) | kJ/kg deg C | kJ kg⁻¹ ºC⁻¹",
    "W/(m K)": "W/mK | Ｗ／（ｍ・Ｋ） | watts per metre kelvin",
    "kg/m³": r"㎏/㎥ | ｋｇ／ｍ３ | kg m $^{-3}$ | $\text{kg/}\text{m}^3$ | kg per cubic meter",
    "m/s": "$m s^{-1}$ | m s−1 | m/sec",
    "m/s²": "ms$^{-2}$",
    "1": "[-] | $-$ | ［－］ | — | Dimensionless | 無次元 | 1",
    "%": r"% | $\%$ | wt.% | mol% | ％",
    "1/s": "s⁻¹ | /s | per second",
    "μm": r"µm | $\mu$ m | micrometres",
    "N m": "Nm | N-m | m N",
    "kWh": "kW·h | kWh$_{th}$",
    "mK": "mK",
    "C/mol": "C mol⁻¹",
    "10⁻⁷ cm²/s": "× 10⁻⁷ cm²/s",
    "m^(1/2) s^(1/2)": r"(m$\cdot$s)$^{1/2}$ | m^0.5 s^0.5",
}


@pytest.mark.parametrize("normal", SPELLINGS)
def test_spellings_have_one_normal_form(normal):
    spellings = [normal, *SPELLINGS[normal].split(" | ")]
    assert {text: read_unit(text).normal for text in spellings} == dict.fromkeys(spellings, normal)


@pytest.mark.parametrize(
    ("text", "dimension"),
    [
        ("W/m^2K", "[mass]/([time]³ [temperature])"),
        ("J/(s °C)", "[mass] [length]²/([time]³ [temperature])"),
        ("g/kg", "dimensionless"),
        ("€/m³", "[EUR]/[length]³"),
        ("m^0.5", "[length]^(1/2)"),
    ],
)
def test_dimensions(text, dimension):
    assert read_unit(text).dimension == dimension


UNCLEAR = (
    r"ms$^{-1}$ | kg/ms | mK/W | C | W/m2C | Btu/(lb F) | J/kg/deg | Nm3/h | gC/gN | mg N/L"
    r" | M/L^3 | kJ/kgmol | kg/m³ m/s | kg/m s⁻¹ | KW | $\um$ | N2 | m, mm | furlongs | (m | m)"
    r" | kg/ | m^0 | m^(1/0) | $T/T_m$ | $d$ | () | "
)


@pytest.mark.parametrize("text", UNCLEAR.split(" | "))
def test_nothing_is_guessed(text):
    assert read_unit(text) is None


def test_siunitx_as_the_reader_gives_it(latex):
    document = latex(r"\si{\kilo\joule\per\kilogram\per\degreeCelsius}")
    assert read_unit(document.sentences[0].text).normal == "kJ/(kg °C)"


def test_formulas_are_told_from_units_known_or_not():
    assert all(map(is_formula, ["$T/T_m$", "$h/c$", "$r^2/a^2$", "x > 0", "0, 1", "$a+b$"]))
    assert not any(map(is_formula, ["$m/s$", "$M/L^3$", "$n/cm^2$", "u.m./€", "m$^{+2}$"]))


def test_every_name_has_the_dimension_that_pint_gives_it():
    registry = pint.UnitRegistry()
    unknown_to_pint = ("USD", "EUR", "JPY", "ppb", "pcm")
    for name in {name for name in NAMES.values() if not name.symbol.endswith(unknown_to_pint)}:
        expected = registry.Unit(name.symbol).dimensionality
        assert registry(f"{name.si} * rad").dimensionality == expected, name
    assert set(NAMES) >= IN_MATHS


def test_pint_is_loaded_only_to_read_a_unit():
    code = (
        "import sys; from glossator.notation import *; is_unit('kg'); read_unit('-');"
        "read_unit('gas'); print('pint' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@given(
    st.dictionaries(
        st.sampled_from(["kg", "m", "s", "K", "mol", "W", "Pa", "°C"]),
        st.sampled_from([-3, -2, -1, 1, 2]),
        min_size=1,
    )
)
def test_order_and_style_do_not_matter(powers):
    unit = read_unit(" ".join(f"{name}^{{{power}}}" for name, power in powers.items()))
    assert unit == read_unit("·".join(f"{n}$^{{{p}}}$" for n, p in reversed(powers.items())))
    assert unit == read_unit(unit.normal) is not None


@given(st.lists(st.sampled_from([*"mKs/()^-_{}$ 012.°%\\²", "kg", r"\frac"])).map("".join))
def test_whatever_is_read_is_a_unit_and_reads_the_same_again(text):
    if (unit := read_unit(text)) and unit.normal != "1":
        assert is_unit(text)
        assert read_unit(unit.normal) in (unit, None)
