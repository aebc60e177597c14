"""What a font's name says of its letters: italic, bold, maths, or in need of repair."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from glossator.readers.pdf import encodings


class Font(NamedTuple):
    name: str
    italic: bool = False
    bold: bool = False
    maths: bool = False
    """Made for formulas: whatever it sets is part of one."""
    alphabet: str = ""
    """The LaTeX command for its letters, where they are script, double-struck or Fraktur."""
    big: bool = False
    """Holds operators and brackets that hang from their origin."""
    typewriter: bool = False
    doubtful: bool = False
    """May be a maths font by its name, but is none whose characters are known."""

    @property
    def style(self) -> tuple[bool, bool, bool]:
        return self.italic, self.bold, self.maths


def _names(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_TEX_LETTERS = _names(
    r"^(CMMI|r?n?[tp]xb?mi|NewP?T?XB?MI|R?MTMI|MT2MI|EUR[MB]|AdvP4C4E51|AdvMT_MI)"
    r"|LMMathItalic|Math-?Letters|Kp--M-(Bold)?Italic|MathDesign.*Italic"
)
_TEX_SIGNS = _names(r"^(CMB?SY|n?[tp]xb?sys?$|MT2?SY)|MathSymbols|Kp--M-Sy")
_TEX_BIG = _names(
    r"^(CMEX|n?[tp]xb?ex|MT2?EX|EUEX|AdvP4C4E46|AdvMT_EX|esint)|Math-?Extension|Kp--M-Ex"
)
_KNOWN_MATHS = _names(
    r"STIX(?!.*Text)|XITS|Symbol|StandardSym|^MTGU|^[tp]xb?sy[a-c]|^MS[AB]M|^Euclid|^wasy|Dingb"
    r"|(Cambria|Modern|Gyre\w+|Pazo|Libertinus|Asana|DejaVu|Fira|Sans|NewCM|Kp|Lucida\w*)[- ]?Math"
)
_SUSPECT = _names(r"^Adv(?!OT|Times|Gul|GAR|CORR)|Math|Greek|Sym|Pi\b")
_ALPHABETS = {
    r"\mathcal": _names(r"^(rsfs|EUS[MB])|MathScript"),
    r"\mathbb": _names(r"^(MSBM|bbm|dsrom|[tp]xsyb)|Blackboard"),
    r"\mathfrak": _names(r"^EUF[MB]"),
}
_ITALIC = re.compile(
    r"Ital|Obli|Slant|It\d*$|[-.]B?[Ii](\+\w\w)?$|^(CM|SF)(B?X?TI|B?X?SL|BI|SSI)|^r[tp]xb?i$"
)
_BOLD = re.compile(
    r"(?i:bold|black|demi)|-Medi($|Ital)|Bd|[-.][Bb]I?(\+\w\w)?$|^(CM|SF)(B|SSBX|SX|MIB)|^EU.B"
    r"|xb(mi|sy|$)|XBMI|GothicBBB|Gothic-Medium|^MS-?P?Gothic|^IPA\w*Gothic"
)
_TYPEWRITER = _names(r"Mono(?!type)|Courier|Consol|NimbusMon|^(CM|SF|t1?x)I?TT")
_SUBSET = re.compile(r"^[A-Z]{6}\+")
_UNICODE_ALPHABETS = {"SCRIPT": r"\mathcal", "DOUBLE-STRUCK": r"\mathbb", "FRAKTUR": r"\mathfrak"}


@lru_cache(maxsize=1024)
def describe(full_name: str, italic: bool, bold: bool) -> tuple[Font, encodings.Table]:
    """The font, and its characters that are not what the PDF says. The flags are the PDF's."""
    name = _SUBSET.sub("", full_name)
    font = Font(name, italic or bool(_ITALIC.search(name)), bold or bool(_BOLD.search(name)))
    repair = next((table for names, table in encodings.REPAIRS if names.search(name)), None)
    alphabet = next((command for command, names in _ALPHABETS.items() if names.search(name)), "")
    if _TEX_BIG.search(name):
        return Font(name, maths=True, big=True), encodings.TEX_BIG
    if _TEX_LETTERS.search(name):
        return font._replace(maths=True, italic=True), repair or encodings.TEX_LETTERS
    if _TEX_SIGNS.search(name):
        return font._replace(maths=True, alphabet=r"\mathcal"), repair or encodings.TEX_SIGNS
    if repair is not None or alphabet or _KNOWN_MATHS.search(name):
        return font._replace(maths=True, alphabet=alphabet), repair or {}
    table = encodings.OLD_TEXT if name.startswith("AdvTimes") else {}
    typewriter, doubtful = bool(_TYPEWRITER.search(name)), bool(_SUSPECT.search(name))
    return font._replace(typewriter=typewriter, doubtful=doubtful), table


@lru_cache(maxsize=4096)
def plain_letter(letter: str, font: Font) -> tuple[str, Font]:
    """A letter of Unicode's mathematical alphabets, as a plain one in a font of that style."""
    name = unicodedata.name(letter, "").replace("BLACK-LETTER", "FRAKTUR")
    alphabet = next((command for style, command in _UNICODE_ALPHABETS.items() if style in name), "")
    plain = unicodedata.decomposition(letter).removeprefix("<font> ")
    italic = "ITALIC" in name or "PLANCK" in name
    styled = Font(font.name, italic, "BOLD" in name, maths=True, alphabet=alphabet)
    return chr(int(plain, 16)) if plain else "", styled
