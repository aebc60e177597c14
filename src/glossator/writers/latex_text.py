"""A paper's text as LaTeX that prints it, and does nothing else."""

import re
import unicodedata
from functools import cache

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from glossator.document import JAPANESE
from glossator.writers.plain_maths import plain_maths
from glossator.writers.summary import marked_up

# A row that starts with `[` or `*` would be an argument of the `\\` before it.
_ASCII = (
    {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': "''"}
    | {sign: "\\" + sign for sign in "#$%&_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}  # nomencl counts even escaped braces.
    | {sign: f"{{{sign}}}" for sign in "[]*`"}
)
_TEXT_COMMANDS = frozenset(
    r"""
    \" \' \. \= \^ \` \~ \H \c \r \u \v \i \l \L \o \O \ae \AE \oe \OE \ss \textendash \textemdash
    \textquoteleft \textquoteright \textquotedblleft \textquotedblright \textellipsis \textbullet
    \textsection \textparagraph \textdagger \textdaggerdbl \textdegree \textcelsius \texteuro
    \textsterling \textyen \textcent \textcopyright \textregistered \texttrademark \textperthousand
    \textonehalf \textonequarter \textthreequarters \textexclamdown \textquestiondown
    """.split()  # noqa: SIM905
)
"""What LaTeX prints with no package and in its default encoding."""

_SCRIPTS = re.compile("([⁰¹²³⁴-⁾ⁿ]+|[₀-ₜᵢ-ᵥⱼ]+|.[\u0300-\u036f\u20d7]*)", re.DOTALL)
_NARROW_KANA = re.compile("[\uff61-\uff9f]+")
_WIDE = re.compile(f"[{JAPANESE}\u3001-\u303f\uff01-\uff5e]")


def to_latex(text: str) -> str:
    """ASCII but for Japanese, so that it needs no font or input encoding of its own."""
    written = marked_up(text, _words, lambda latex: plain_maths(latex, _letter))
    # The CJK package fails where this kana starts a paragraph.
    return r"\mbox{}" * written.startswith("ッ") + written


def _words(text: str) -> str:
    text = _NARROW_KANA.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return "".join(map(_piece, _SCRIPTS.findall(unicodedata.normalize("NFC", text))))


@cache
def _piece(piece: str) -> str:
    """A character with its accents, or a run of raised or lowered ones."""
    if piece.isascii():
        return _ASCII.get(piece, piece)
    if piece.isspace():
        return " "
    if len(piece) == 1 and (_is_japanese(piece) or _in_text(piece)):
        return _letter(piece)
    maths = plain_maths(piece, _letter)
    plain = unicodedata.normalize("NFKC", piece)
    # Ligatures, ㎏ and full-width signs, for which maths has nothing better.
    if plain.isascii() and ("U+" in maths or _WIDE.match(piece)):
        return _words(plain)
    return maths


def _letter(character: str) -> str:
    """A character that LaTeX cannot print is shown by its number."""
    if _is_japanese(character):
        return character
    return _in_text(character) or f"{{[U+{ord(character):04X}]}}"


def _is_japanese(character: str) -> bool:
    """Every Japanese font has JIS X 0208, though not always its backslash."""
    known = character != "＼" and character.encode("shift_jis", "ignore")
    return bool(known and _WIDE.match(character))


def _in_text(character: str) -> str:
    latex: str = get_builtin_uni2latex_dict().get(ord(character), "")
    commands = set(re.findall(r"\\[A-Za-z]+|\\.", latex))
    return f"{{{latex}}}" if commands and commands <= _TEXT_COMMANDS else ""
