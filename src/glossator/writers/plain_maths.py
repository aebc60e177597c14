"""A paper's maths, spelt again with only those commands that are known to be harmless.

Nothing of the source is copied: its tree is written out, so braces balance, and a command that is
not listed here appears as its name. amsmath with amssymb, MathJax and KaTeX all know the result.
"""

import re
from collections.abc import Callable

from glossator.notation import to_unicode
from glossator.notation import vocabulary as v
from glossator.notation.tree import BREAK, GROUP, SPACE, Atom, Row, parse

_SIGNS = r"""
    \oplus \ominus \otimes \odot \cup \cap \setminus \smallsetminus \forall \exists \neg \wedge \vee
    \land \lor \mp \div \bullet \diamond \square \triangle \angle \top \bot \emptyset \varnothing
    \aleph \wp \imath \jmath \ddagger \sharp \flat \supset \supseteq \ni \prec \succ \preceq \succeq
    \uparrow \downarrow \leftrightarrow \Rightarrow \Leftarrow \Leftrightarrow \mapsto \nearrow
    \searrow \rightleftharpoons \lfloor \rfloor \lceil \rceil \oint \iint \iiint \bigcup \bigcap
    \vdots \ddots \Vert \backslash \leqq \geqq \fallingdotseq \therefore \because \lbrace \rbrace
"""
_FUNCTIONS = r"""
    \sin \cos \tan \cot \sinh \cosh \tanh \arcsin \arccos \arctan \exp \log \ln \min \max \sup \inf
    \lim \arg \det
"""
_COMMANDS = {*v.LETTERS, *v.SIGNS, *_SIGNS.split(), *_FUNCTIONS.split()}
# Markdown reads brackets, bars and stars even inside maths, and a tag wherever `<` touches a word.
_SPELT = (
    {to_unicode(name): name for name in _SIGNS.split() if not to_unicode(name).isascii()}
    | {SPACE: "\\ ", BREAK: "\\ ", GROUP: "", "<": "< ", "|": r"\vert", "*": r"\ast"}
    | {"[": r"\lbrack", "]": r"\rbrack", "{": r"\lbrace", "}": r"\rbrace", "\\": r"\backslash"}
    | {r"\|": r"\Vert", r"\lVert": r"\Vert", r"\rVert": r"\Vert", "∙": r"\bullet"}
    | {"^": r"\wedge", "~": r"\sim", "`": r"{}^{\backprime}", '"': r"{}^{\prime\prime}"}
    | {r"\dots": r"\ldots"}  # amsmath's \dots looks ahead, and may fail on what it finds.
    | {"∣": r"\vert", "‖": r"\Vert", "˂": "< ", "˃": ">", "⁄": "/", "∕": "/", "‐": "-"}
    | {sign: "\\" + sign for sign in "#$%&_"}
)
_ACCENTS = v.ACCENTS.keys() - {r"\underline"}
_DEEPEST = 5
"""TeX sets an accent's or a bold argument several times over, so nesting them costs it dearly."""

Words = Callable[[str], str]


def plain_maths(latex: str, words: Words = str) -> str:
    """With its dollars. `words` spells the characters beyond ASCII that maths has no name for."""
    maths = _row(parse(latex), words, 0)
    # A dollar after a space does not end maths in Markdown.
    return f"${maths}{'{}' * maths.endswith(' ')}$" if maths else ""


def _row(row: Row, words: Words, depth: int) -> str:
    parts = [_atom(atom, words, depth) for atom in row]
    return "".join(
        part + " " * bool(after[:1].isalpha() and re.fullmatch(r"\\[A-Za-z]+", part))
        for part, after in zip(parts, [*parts[1:], ""], strict=False)
    )


def _atom(atom: Atom, words: Words, depth: int) -> str:
    nucleus = _command(atom, words, depth) if atom.arguments else _sign(atom.head, words)
    scripts = "".join(
        f"{mark}{{{_row(script, words, depth)}}}"
        for mark, script in (("_", atom.sub), ("^", atom.sup))
        if script
    )
    if scripts and nucleus.startswith("{}"):
        nucleus = f"{{{nucleus}}}"
    return (nucleus or "{}") + scripts if scripts or not nucleus else nucleus


def _command(atom: Atom, words: Words, depth: int) -> str:
    """Only the commands of the notation's own vocabulary are given arguments by its parser."""
    arguments = [_row(argument, words, depth + 1) for argument in atom.arguments]
    if depth >= _DEEPEST:
        return ("/" if atom.head == v.FRACTION else "").join(f"({one})" for one in arguments)
    if atom.head in _ACCENTS and not _takes_accent(atom.arguments[0], arguments[0]):
        return rf"\overset{{{atom.head}{{}}}}{{{arguments[0]}}}"
    name = v.UPRIGHT if atom.head == v.TEXT else atom.head
    if name == r"\mathbf" and "\\" in arguments[0]:
        name = r"\boldsymbol"
    elif name in (r"\mathcal", r"\mathbb") and not re.fullmatch("[A-Z]+", arguments[0]):
        name = r"\mathsf"  # These fonts hold other signs in the places of small letters and digits.
    return name + "".join(f"{{{argument}}}" for argument in arguments)


def _takes_accent(row: Row, latex: str) -> bool:
    """amsmath stacks two accents, but fails on one that lies deeper within another."""
    inside = sum(latex.count(accent + "{") for accent in _ACCENTS)
    return inside == 0 or (inside == len(row) == 1 and row[0].head in _ACCENTS)


def _sign(head: str, words: Words) -> str:
    if head in _SPELT or head in _COMMANDS:
        return _SPELT.get(head, head)
    if len(head) > 2 or (len(head) == 2 and head.isascii() and head[1].isalpha()):
        return rf"\mathrm{{{head[1:].rstrip('*')}}}"
    character = head[-1]  # Of `\%` and the like, the character itself.
    if not character.isprintable():
        return ""
    return _SPELT.get(
        character, character if character.isascii() else rf"\text{{{words(character)}}}"
    )
