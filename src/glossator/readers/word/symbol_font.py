"""Text in the Symbol font, which is stored as Latin letters or private-use characters."""

_CODES = {
    0x22: "∀#∃%&∋()∗+,−",
    0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεϕγηιφκλμνοπθρστυϖωξψζ{|}∼",
    0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
    0xC4: "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
    0xF1: "⟩∫",
}
_SIGNS = {code: chr(code) for code in range(0x20, 0x7F)} | {
    code: sign for first, signs in _CODES.items() for code, sign in enumerate(signs, first)
}
_TABLE = _SIGNS | {0xF000 + code: sign for code, sign in _SIGNS.items()}


def translate(text: str) -> str:
    return text.translate(_TABLE)
