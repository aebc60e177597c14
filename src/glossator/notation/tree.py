"""LaTeX maths as a tree of atoms. Any text gives a tree: nothing here is a syntax error."""

import re
import unicodedata
from dataclasses import dataclass, replace

from glossator.notation import vocabulary as v

MAX_DEPTH = 40
"""Groups nested deeper than this are read flat."""

SPACE, BREAK, GROUP = " ", r"\quad", "{}"

_TOKEN = re.compile(
    r"\\begin\{(?:array|alignedat)\}\{[^{}]*\}|\\(?:left|right)\.|\\[A-Za-z]+\*?|\\.|:=|\s+|.",
    re.DOTALL,
)
_ARITY = dict.fromkeys([*v.ACCENTS, *v.FONTS, v.UPRIGHT, v.TEXT, r"\sqrt"], 1) | {
    v.FRACTION: 2, r"\binom": 2, r"\overset": 2, r"\underset": 2, r"\stackrel": 2,
    r"\underbrace": 1, r"\overbrace": 1,
}  # fmt: skip
_RAISED = re.compile("[²³¹ʰ-ʸᴬ-ᵡᶜ-ᶻ⁰-ⁿ]+")
_LOWERED = re.compile("[₀-ₜᵢ-ᵪⱼ]+")


@dataclass(frozen=True, slots=True)
class Atom:
    """A character or a command, with its arguments and scripts."""

    head: str
    arguments: tuple["Row", ...] = ()
    sub: "Row" = ()
    sup: "Row" = ()

    @property
    def bare(self) -> bool:
        return not (self.sub or self.sup)


Row = tuple[Atom, ...]

_PRIME = Atom(r"\prime")


def parse(latex: str) -> Row:
    parser = _Parser(_TOKEN.findall(latex if latex.isascii() else _from_unicode(latex)))
    atoms: list[Atom] = []
    while parser.tokens:
        atoms += parser.row(0)
    return tuple(atoms)


def _from_unicode(text: str) -> str:
    """A PDF's cₚ, 𝑇 and ṁ, as LaTeX."""
    text = text.translate({0x2032: "'", 0x2033: "''", 0x2034: "'''", 0x2019: "'"})
    text = _RAISED.sub(lambda run: "^{" + unicodedata.normalize("NFKC", run[0]) + "}", text)
    text = _LOWERED.sub(lambda run: "_{" + unicodedata.normalize("NFKC", run[0]) + "}", text)
    return "".join(map(_letter, text))


def _letter(character: str) -> str:
    if character.isascii() or character in v.ALIASES:
        return character
    decomposed = unicodedata.normalize("NFKD", character)
    base, marks = decomposed[0], decomposed[1:]
    accent = next((name for name, mark in v.ACCENTS.items() if mark == marks), None)
    if accent:
        return f"{accent}{{{base}}}"
    if marks:
        return character
    described = unicodedata.name(character, "")
    font = next((name for name, style in v.FONTS.items() if style in described), None)
    return f"{font}{{{base}}}" if font else base


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = [v.ALIASES.get(token, token) for token in reversed(tokens)]
        self._in_text = False

    def row(self, depth: int) -> Row:
        """The atoms up to the closing brace, which is consumed."""
        atoms: list[Atom] = []
        while self.tokens and (token := self.tokens.pop()) != "}":
            if token in v.SWITCHES and depth < MAX_DEPTH:
                return (*atoms, _wrap(v.SWITCHES[token], self.row(depth + 1)))
            if token in ("_", "^"):
                _attach(atoms, token, self._argument(depth))
            elif token == "'" and atoms and atoms[-1].head != _PRIME.head:
                _attach(atoms, "^", (_PRIME,))
            else:
                atoms += self._atoms(token, depth)
        return tuple(atoms)

    def _atoms(self, token: str, depth: int) -> Row:
        if token.isspace():
            return (Atom(SPACE),) if self._in_text else ()
        if token in v.INVISIBLE or token.startswith((r"\begin{", r"\left.", r"\right.")):
            return ()
        if depth >= MAX_DEPTH:
            return () if token == "{" or token in _ARITY else (Atom(token),)
        if token == "{":
            return _ungroup(self.row(depth + 1))
        if token.rstrip("*") in v.INVISIBLE_WITH_ARGUMENT:
            self._argument(depth)
            return ()
        return (self._command(token, depth) if token in _ARITY else _plain(token),)

    def _command(self, name: str, depth: int) -> Atom:
        outer, self._in_text = self._in_text, self._in_text or name == v.TEXT
        arguments = tuple(self._argument(depth) for _ in range(_ARITY[name]))
        self._in_text = outer
        if name in v.ACCENTS or name in v.FONTS or name in (v.UPRIGHT, v.TEXT):
            return _wrap(name, arguments[0])
        return Atom(name, arguments)

    def _argument(self, depth: int) -> Row:
        while self.tokens and self.tokens[-1].isspace():
            self.tokens.pop()
        if not self.tokens or self.tokens[-1] == "}" or depth >= MAX_DEPTH:
            return ()
        token = self.tokens.pop()
        if token in ("_", "^") or token in v.SWITCHES:
            return ()
        return self.row(depth + 1) if token == "{" else self._atoms(token, depth + 1)


def _plain(token: str) -> Atom:
    if token in v.SPACES:
        return Atom(SPACE)
    if token == "'":
        return _PRIME
    if token == ":=":
        return Atom(r"\equiv")
    return Atom(BREAK if token in v.BREAKS else token)


def _ungroup(row: Row) -> Row:
    """Braces change nothing, but around `\\over`."""
    over = next((at for at, atom in enumerate(row) if atom.head == r"\over"), None)
    return row if over is None else (Atom(v.FRACTION, (row[:over], row[over + 1 :])),)


def _wrap(name: str, row: Row) -> Atom:
    """`\\dot{m_i}` is `\\dot{m}_i`, and `\\mathbf{\\hat x}` is `\\hat{\\mathbf x}`."""
    if not row:
        return Atom(SPACE)
    if len(row) == 1:
        inner = row[0]
        if inner.head in (v.UPRIGHT, v.TEXT) and len(inner.arguments[0]) == 1:
            inner = replace(inner.arguments[0][0], sub=inner.sub, sup=inner.sup)
        if name in v.FONTS and inner.head in v.ACCENTS:
            return replace(inner, arguments=((_wrap(name, inner.arguments[0]),),))
        if name == inner.head and name not in v.ACCENTS:
            return inner
        return Atom(name, ((Atom(inner.head, inner.arguments),),), inner.sub, inner.sup)
    if name in (v.UPRIGHT, v.TEXT) and all(a.bare and a.head.isalpha() for a in row[:-1]):
        last = row[-1]
        return Atom(name, ((*row[:-1], Atom(last.head, last.arguments)),), last.sub, last.sup)
    return Atom(name, (row,))


def _attach(atoms: list[Atom], mark: str, script: Row) -> None:
    last = atoms.pop() if atoms and atoms[-1].head != SPACE else Atom(GROUP)
    if mark == "_":
        atoms.append(Atom(last.head, last.arguments, last.sub + script, last.sup))
    else:
        atoms.append(Atom(last.head, last.arguments, last.sub, last.sup + script))
