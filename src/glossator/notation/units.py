"""Whether some text is a unit."""

import re

from glossator.notation.unicode import text_to_unicode

_PREFIXED = "m|s|g|K|J|W|N|Pa|mol|mole|A|V|C|L|l|Hz|bar|eV|rad|S|F|H|T|Wh|Ah|cal|Ω|M|Bq|Gy|Sv|b|P|t"
_PLAIN = (
    "h|hr|hours?|min|sec|seconds?|d|days?|y|yr|years?|atm|deg|degrees?|radians?|sr|ft|in|lbm?|lbf"
    "|psia?|ppm|rpm|Btu|BTU|[Kk]elvin|[Ww]atts?|[Jj]oules?|met(?:er|re)s?|barns?|ohms?|Torr|wt|vol"
    "|pcm|USD|EUR|[Dd]imensionless|[Uu]nitless|無次元|[°∘º][CFR]?|[℃%€Å]"
)
_NAME = rf"(?:[pnμµumcdhkKMGT]?(?:{_PREFIXED})|{_PLAIN})"
_UNIT = re.compile(f"{_NAME}{{1,3}}")
# Powers, and labels such as the w of kg_w.
_SCRIPT = re.compile(r"[_^](?:\([^()]*\)|-?\w+)|[⁰-ₜ²³¹ᵢ-ᵪ]+|(?<=[A-Za-z])[-−]?\d")
_BETWEEN = re.compile(r"[\s/·⋅*×.()\[\]\-−–—]+|\bper\b|\b10?\b")


def is_unit(text: str) -> bool:
    """`kg/m$^3$`, `W m⁻² K⁻¹` and `-` are units; `gas` and `see [1]` are not."""
    if len(text) > 120:
        return False
    plain = text_to_unicode(text).strip()
    names = [name for name in _BETWEEN.split(_SCRIPT.sub(" ", plain)) if name]
    if not names:
        return plain.strip("[]() ") in ("-", "–", "—", "−", "--")
    return all(_is_name(name) for name in names)


def _is_name(name: str) -> bool:
    # Names run together, as in W/mK, but lower-case letters alone are more likely a word.
    joined = len(name) <= 6 and not (name.islower() and len(name) > 2) and not name.isupper()
    return bool(re.fullmatch(_NAME, name) or (joined and _UNIT.fullmatch(name)))
