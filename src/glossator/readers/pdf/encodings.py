"""What the characters of some maths fonts really are, where the PDF does not say or says wrong."""

import re

Table = dict[str, str]


def _pairs(given: str, meant: str) -> Table:
    return dict(zip(given, meant, strict=True))


def _from(code: int, meant: str) -> Table:
    return {chr(code + offset): character for offset, character in enumerate(meant)}


_LOWER = "abcdefghijklmnopqrstuvwxyz"

TEX_LIGATURES = {"\x0b": "ff", "\x0c": "fi", "\x0e": "ffi", "\x0f": "ffl"} | {
    "\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl",
    "\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—",
}  # fmt: skip

# A glyph whose name PDFium does not know arrives as its position in the font.
TEX_LETTERS = (
    _from(0x0B, "αβγδϵζηθικλμνξπρστυϕχ")
    | _from(0x21, "ωεϑϖϱςφ")
    | _pairs(":;=?@`~{|}", ".,/⋆∂ℓ\u20d7ıȷ℘")
)
TEX_SIGNS = _pairs("01268;?^_bcdefghijkprx", "′∞∈\u0338∀∅⊥∧∨⌊⌋⌈⌉{}⟨⟩|∥√∇§") | {"7": ""}
TEX_BIG = (
    _pairs("\x00\x01\x02\x03\x08\t\n\x0b\x0c", "()[]{}⟨⟩|")
    | _from(0x10, "()()[]")
    | _pairs('\x1a\x1b !"#hino', "{}()[][]{}")
    | _pairs("DEHIPQRSTXYZ[\\pqrs", "⟨⟩∮∮∑∏∫∪∩∑∏∫∪∩√√√√")
    | _pairs("bcdefg", "ˆˆˆ˜˜˜")
    | _pairs("\uf8eb\uf8f6\uf8ee\uf8f9", "()[]")
)
_SYMBOL_LETTERS = _pairs(_LOWER, "αβχδεϕγηιφκλμνοπθρστυϖωξψζ") | _pairs(
    _LOWER.upper(), "ABXΔEΦΓHIϑKΛMNOΠΘPΣTYςΩΞΨZ"
)
_SYMBOL = (
    {chr(code): chr(code) for code in range(0x21, 0x7F)}
    | _SYMBOL_LETTERS
    | _pairs("-@¢£¥®°±³´µ¶·¸¹º»¼ÎÑÕÖ×åòáñæöéù", "−≅′≤∞→°±≥×∝∂•÷≠≡≈…∈∇∏√·∑∫⟨⟩()[]")
)
PRIVATE_SYMBOL = {chr(0xF000 + ord(given)): meant for given, meant in _SYMBOL.items()}
"""Word processors move the Symbol font to the private use area."""

# The Mathematical Pi fonts give the Greek alphabet in order as a, b, c and so on.
_PI_GREEK = _pairs("abcdefghijklmnopqrstuvwx/", "αβγδεζηθικλμνξοπρστυφχψωϕ") | _pairs(
    "CDHKNPRUWX", "ΓΔΘΛΞΠΣΦΨΩ"
)
_ADVENT_SIGNS = TEX_SIGNS | _pairs("¼þðÞ½", "=+()[")

REPAIRS: list[tuple[re.Pattern[str], Table]] = [
    (re.compile(pattern, re.IGNORECASE), table)
    for pattern, table in [
        (r"^AdvPSMP1[0-3]$", _PI_GREEK),
        (r"^AdvPSMPE1$", {"£": "∅"}),
        (r"^AdvPi2$", _SYMBOL_LETTERS | {"y": "θ"}),
        (r"^AdvPi1$", _pairs("8D", "°Δ")),
        (r"^AdvP4C4E74$", _ADVENT_SIGNS),
        (r"^AdvP4C4E59$", {"_": "˙"}),
        (r"^AdvMT_SY$", TEX_SIGNS | _pairs("ÿ\x02\x03\x81\x85\x86\x87\x88", "−×∗≅()+=")),
        (r"^AdvPSMSAM|^MSAM", _pairs("6>.&,", "≤≥≲≳≜")),
        (r"^AdvP4069E$", _pairs("Rr", "≤≥")),
        (r"^AdvP4069D$", {"7": "©"}),
        (r"^AdvPSSym$", {}),
        (r"^MT-?Extra", _pairs("\uf026\uf06c\uf068\uf072\uf025\uf04c", "˙ℓℏ\u20d7˜…")),
        (r"^Fourier-Math-Symbols", {"6": "\u0338", "0": "′"}),
        (r"^R?MTMI", TEX_LETTERS | {"\x7f": "Ω"}),
        (r"^Symbol(MT)?($|[-,])", PRIVATE_SYMBOL),
    ]
]
"""The table for each font's name."""


_SQUARE_SIGNS = [(0.33, "°"), (0.43, "•"), (0.58, "×"), (0.75, "©")]

OLD_TEXT = {"®": "fi", "¯": "fl", "\x80": "ff", "\x81": "ffi"} | _pairs("±ÐÂÈ", "–—´¨")
"""Text fonts that are in Adobe's standard encoding without saying so."""


def sign_by_shape(width: float, height: float) -> str:
    """Some publishers number a font's signs anew in each paper, so only the ink tells them apart.

    Sizes are in font sizes. What is not told apart is left out.
    """
    if height < 0.12:
        return "−" if width > 0.35 else "·"
    if height > 0.8:
        return "]" if width < 0.3 else ""
    if not 0.85 < width / height < 1.15:
        return ""
    return next((sign for widest, sign in _SQUARE_SIGNS if width < widest), "")
