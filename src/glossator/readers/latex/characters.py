"""LaTeX's ways to type a character, as Unicode."""

import re
import unicodedata
from functools import cache

from glossator.readers.latex.vocabulary import each

ACCENTS = {
    "\\" + mark: combining
    for mark, combining in zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
}

CHARACTERS = {
    **{"\\" + mark: mark for mark in "%$&#_{}"},
    **each(", ; : > quad qquad enspace enskip thinspace space nobreakspace hfil hss and", " "),
    **each("- / ! @ < + |", ""),
    **each("ldots dots textellipsis", "…"),
    **each("textdegree degree", "°"),
    **each("textcelsius celsius", "°C"),
    **each("textmu micro", "µ"),
    **each("hyp nobreakdash", "-"),
    **{"~": " ", "\\ ": " ", "\\": " ", "\\slash": "/", "\\textbackslash": "\\", "\\ohm": "Ω"},
    **{"\\LaTeX": "LaTeX", "\\TeX": "TeX", "\\LaTeXe": "LaTeX2e", "\\BibTeX": "BibTeX"},
    **{
        "\\euro": "€",
        "\\S": "§",
        "\\P": "¶",
        "\\checkmark": "✓",
        "\\today": "",
        "\\copyright": "©",
    },
    **{"\\figurename": "Figure", "\\tablename": "Table", "\\nomname": "Nomenclature"},
}

_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))

PLAIN_SCRIPT = "0123456789+-=()"
SUPERSCRIPTS, SUBSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"
_RAISE, _LOWER = (str.maketrans(PLAIN_SCRIPT, table) for table in (SUPERSCRIPTS, SUBSCRIPTS))
_LEVEL = str.maketrans(SUPERSCRIPTS + SUBSCRIPTS, PLAIN_SCRIPT * 2)

_IN_MATHS = {
    **{mark: "\\" + mark for mark in "%$&#_{}"},
    **{"µ": "\\mu ", "μ": "\\mu ", "Ω": "\\Omega ", "°": "{}^{\\circ}", " ": "\\,", "\\": ""},
    **{"×": "\\times ", "±": "\\pm ", "·": "\\cdot ", "–": "\\text{--}", "−": "-"},
    **{"→": "\\rightarrow ", "←": "\\leftarrow ", "⇌": "\\rightleftharpoons "},
    "↔": "\\leftrightarrow ",
}


@cache
def symbol_table() -> dict[str, str]:
    """The commands that stand for one character, such as `\\alpha` and `\\ss`."""
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = get_default_latex_context_db().iter_macro_specs()
    pairs = ((spec.macroname, spec.simplify_repl) for spec in specs)
    table = {"\\" + name: text for name, text in pairs if isinstance(text, str) and len(text) == 1}
    return table | {"\\le": "≤", "\\ge": "≥", "\\ne": "≠"}


def with_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text)


def accented(accent: str, text: str) -> str:
    if not text:
        return accent[1:]
    letter = text[0].replace("ı", "i").replace("ȷ", "j")
    return unicodedata.normalize("NFC", letter + ACCENTS[accent]) + text[1:]


def raised(text: str) -> str:
    text = text.replace("−", "-").replace("–", "-")
    return text.translate(_RAISE) if set(text) <= set(PLAIN_SCRIPT) else "^" + text


def lowered(text: str) -> str:
    return text.translate(_LOWER)


def upright(text: str) -> str:
    """A quantity or a formula in Unicode, as maths that any renderer knows."""
    maths = "".join(_IN_MATHS.get(character, character) for character in text)
    maths = re.sub(r"(?<!\})\^([-\w./]+)", r"^{\1}", maths)
    for mark, table in (("^", SUPERSCRIPTS), ("_", SUBSCRIPTS)):
        maths = re.sub(f"[{table}]+", rf"{mark}{{\g<0>}}", maths)
    maths = maths.translate(_LEVEL)
    return f"\\mathrm{{{maths}}}" if any(map(str.isalpha, text)) else maths
