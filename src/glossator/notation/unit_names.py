"""The one list of units: their symbols, prefixes and other spellings."""

from typing import NamedTuple

# In the order in which a product is written, as in N m and kg K. The columns: symbol; an SI unit
# of the same dimension; prefixes; other spellings; and the forms that are common enough to be
# taken for units inside maths. The models learnt from that last column: to change it, retrain.
_TABLE = """
USD  | USD       | kM       | US$                   |
EUR  | EUR       | kM       | € euro                |
JPY  | JPY       |          | 円 yen                |
N    | N         | pnμmkM   | newton                | N
dyn  | N         |          | dyne                  |
lbf  | N         |          |                       |
kgf  | N         |          |                       |
Pa   | N/m^2     | μmhkMG   | pascal                | Pa kPa MPa GPa
bar  | N/m^2     | mk       | bars bara             | bar
atm  | N/m^2     |          | atmosphere            | atm
psi  | N/m^2     | k        | psia                  | psi
torr | N/m^2     | m        | Torr                  |
mmHg | N/m^2     |          |                       |
J    | J         | pnμmkMGT | joule                 | J kJ MJ
Wh   | J         | mkMGT    |                       | Wh kWh
eV   | J         | mkMGT    | electronvolt          | eV keV MeV GeV
cal  | J         | k        | calorie               | cal kcal
Btu  | J         |          | BTU                   |
erg  | J         |          | ergs                  |
W    | J/s       | pnμmkMGT | watt                  | W kW MW
hp   | J/s       |          |                       |
V    | V         | nμmkM    | volt                  | V
A    | A         | pnμmkM   | ampere amps           | A
Ah   | A*s       | mk       |                       | Ah
C    | A*s       | pnμm     | coulomb               | C
F    | A*s/V     | pnμm     | farad                 | F
Ω    | V/A       | μmkMG    | ohm Ohm               |
S    | A/V       | pnμmdM   | siemens               | S
H    | V*s/A     | nμm      | henry                 |
Wb   | V*s       | m        | weber                 |
T    | V*s/m^2   | nμm      | tesla                 | T
P    | N*s/m^2   | c        | poise                 |
St   | m^2/s     | c        |                       |
Gy   | J/kg      | μmk      |                       |
Sv   | J/kg      | μm       |                       |
Bq   | 1/s       | kMGT     |                       |
cd   | cd        |          | candela               |
lm   | cd        |          | lumen                 |
lx   | cd/m^2    |          | lux                   |
g    | kg        | pnμmk    | gram                  | g kg mg
t    | kg        | MG       | tonne                 |
lb   | kg        |          | lbm lbs               | lb
Da   | kg        | k        | dalton                |
mol  | mol       | pnμmk    | mole mols             | mol kmol
M    | mol/m^3   | pnμm     |                       |
L    | m^3       | nμmd     | l litre liter         | L l mL ml
gal  | m^3       |          | gallon                |
m    | m         | fpnμmcdk | metre meter           | m cm mm km nm
Å    | m         |          | angstrom              |
ft   | m         |          | foot feet             | ft
in   | m         |          | inch inches           |
ha   | m^2       |          | hectare               |
b    | m^2       | m        | barn                  |
Hz   | 1/s       | mkMGT    | hertz                 | Hz
rpm  | 1/s       |          | RPM                   | rpm
s    | s         | fpnμm    | sec second 秒         | s ms
min  | s         |          | mins minute 分        | min
h    | s         |          | hr hrs hour 時間      | h hr
d    | s         |          | day days 日           | day
yr   | s         | kMG      | y yrs year 年         | yr
K    | K         | μm       | kelvin °K             | K
°C   | K         |          | degC celsius          |
°F   | K         |          | degF fahrenheit       |
°R   | K         |          | degR                  |
rad  | 1         | μm       | radian                | rad
deg  | 1         |          | ° degree              | deg
sr   | 1         |          | steradian             | sr
dB   | 1         |          | decibel               |
%    | 1         |          | percent               |
ppm  | 1         |          |                       | ppm
ppb  | 1         |          |                       |
pcm  | 1         |          |                       |
"""
_PREFIX_WORDS = {
    "f": "femto", "p": "pico", "n": "nano", "μ": "micro", "m": "milli", "c": "centi", "d": "deci",
    "h": "hecto", "k": "kilo", "M": "mega", "G": "giga", "T": "tera",
}  # fmt: skip
_MISTYPED = {"Kg": "kg", "KJ": "kJ", "KPa": "kPa", "Mpa": "MPa", "um": "μm"}


class Name(NamedTuple):
    """One unit with its prefix. Names sort in the order in which a product is written."""

    rank: int
    symbol: str
    si: str


_ROWS = [[cell.strip() for cell in line.split("|")] for line in _TABLE.strip().splitlines()]


def _names() -> dict[str, Name]:
    names: dict[str, Name] = {}
    for rank, (symbol, si, prefixes, others, _) in enumerate(_ROWS):
        for prefix in ("", *prefixes):
            for spelling in (symbol, *others.split()):
                forms = _forms(prefix, spelling, is_word=spelling != symbol and len(spelling) > 3)
                names |= dict.fromkeys(forms, Name(rank, prefix + symbol, si))
    return names | {typed: names[meant] for typed, meant in _MISTYPED.items()}


def _forms(prefix: str, spelling: str, is_word: bool) -> list[str]:
    if not is_word:
        return [prefix + spelling]
    word = _PREFIX_WORDS.get(prefix, "") + spelling
    return [
        form + end for form in (word, word.capitalize(), prefix + spelling) for end in ("", "s")
    ]


NAMES = _names()
"""Every spelling of every unit."""

IN_MATHS = frozenset(name for *_, forms in _ROWS for name in forms.split())
