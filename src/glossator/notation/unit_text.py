"""The many ways to type a unit, brought to one: `W/m$^2\\cdot$K` is `W/m^(2) K`."""

import re
import unicodedata
from functools import lru_cache

from glossator.notation.unicode import text_to_unicode

_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_FRACTION = re.compile(rf"\\[dt]?frac{_BRACED}{_BRACED}")
# TeX drops the space of $m s^{-1}$, but it tells us that this is no millisecond.
_TYPED_SPACE = re.compile(r"(?<![\\A-Za-z])([A-Za-z]+) +(?=[A-Za-z])")
_MARKS = str.maketrans(
    dict.fromkeys("−–—‐‑―ー－", "-") | dict.fromkeys("º˚∘◦", "°") | {"∕": "/", "⁄": "/"}
    | dict.fromkeys("·⋅∙•・･×*∗", " ") | dict.fromkeys("[{〔［", "(") | dict.fromkeys("]}〕］", ")")
)  # fmt: skip
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\s+", " "),
        (r"(?i)(?:\^\(?[o0°]\)?|°|\bdeg(?:rees?|\.)?) ?(?=(?-i:[CFK])\b)", "°"),
        (r"(?i)(?:°|\bdegrees?) ?(?=celsius|fahrenheit|kelvin)", ""),
        (r"\b(?:wt|vol|mol|at|mass)\.? ?-?%", "%"),
        (r"\blb_\(?([fm])\b\)?", r"lb\1"),
        (r"(?<=[WA])[ -]h(?:r|ours?)?\b(?! ?[-^\d])", "h"),
        (r"\bmm Hg\b", "mmHg"),
        (r"\bμ (?=[A-Za-zΩ])", "μ"),
        (r"\belectron[ -](?=volt)", "electron"),
        (r"\bsquare ([a-z]+)|\b([a-z]+) squared", r"\1\2^(2)"),
        (r"\bcubic ([a-z]+)", r"\1^(3)"),
        (r"\bper\b", "/"),
        (r"^in (?=\S)", ""),
        (r" ?\^ ?([-+]?\d+(?:\.\d+)?)", r"^(\1)"),
        # Where raised type was lost: m3, s-1. N2 and K1 are no powers.
        (r"(?<=[A-Za-z])(-[1-4])(?!\.?\d)", r"^(\1)"),
        (r"(?:(?<=[ms])(?=[23])|(?<=ft|in)|(?<=[mK])(?=4))([2-4])(?!\.?\d)", r"^(\1)"),
        (r" (?=\^)", ""),
        (r"\^\((-)\)\^\((\d)\)", r"^(\1\2)"),
        (r"(?<=[^\W\d]|\))[-.](?=[^\W\d]|[°(])|(?<=[a-z])\.$", " "),
    )
]


@lru_cache(maxsize=4096)
def plain_unit(text: str) -> str:
    """Without LaTeX and full-width forms. A space multiplies, and every power is `^(...)`."""
    if "\\" in text and "$" not in text:
        text = f"${text}$"
    if "$" in text:
        text = _FRACTION.sub(r"(\g<0>)", text.replace("$$", "$") if " $$" in text else text)
        text = re.sub(r"\$[^$]+\$", lambda maths: _TYPED_SPACE.sub(r"\1~", maths[0]), text)
    # An author's own \um may be a metre as well as a micrometre.
    text = text.replace(r"\cdotp", r"\cdot").replace(r"\um", "?")
    text = text_to_unicode(text).replace("**", "^")
    text = re.sub("[⁰¹²³⁴-⁻]+", r"^(\g<0>)", re.sub("[₀-ₜᵢ-ᵪ]+", r"_(\g<0>)", text))
    text = unicodedata.normalize("NFKC", text.translate(_MARKS)).translate(_MARKS)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text.strip())
    return text.strip()
