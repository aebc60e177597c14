"""The second pass: braces, environments and maths are paired up, whatever is left unclosed."""

from glossator.errors import InputError
from glossator.readers.latex.stream import first_paragraph
from glossator.readers.latex.tokens import Kind, Token, Tokens, Warn

MAX_DEPTH = 64

_OPENERS: dict[str, Kind] = {"\\(": "inline", "\\[": "display"}
_CLOSERS: dict[str, Kind] = {"\\)": "inline", "\\]": "display"}
_PLAIN = frozenset(("text", "space", "literal", "[", "]", "&"))


def parse(tokens: Tokens, warn: Warn) -> list[Token]:
    return _Parser(warn).run(tokens)


class _Parser:
    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._open: list[tuple[Token, list[Token]]] = []
        """What is open, each with the tokens that came before it."""
        self._body: list[Token] = []

    def run(self, tokens: Tokens) -> list[Token]:
        stack = list(reversed(tokens))
        while stack:
            token = stack.pop()
            if token.kind in _PLAIN:
                self._body.append(token)
            elif token.kind == "$":
                self._dollar(token, stack)
            elif token.kind == "command":
                self._command(token)
            else:
                self._structure(token)
        self._abandon_to(0)
        return self._body

    def _structure(self, token: Token) -> None:
        if token.kind == "{":
            self._start("group", "", token)
        elif token.kind == "begin":
            self._start("environment", token.text, token)
        elif token.kind == "}":
            self._end_group()
        elif token.kind == "end":
            self._end_environment(token)
        elif token.kind == "par":
            self._end_paragraph(token)

    def _command(self, token: Token) -> None:
        if token.text in _OPENERS:
            self._start(_OPENERS[token.text], token.text, token)
        elif token.text not in _CLOSERS:
            self._body.append(token)
        elif self._top() == _CLOSERS[token.text]:
            self._close()

    def _dollar(self, token: Token, stack: list[Token]) -> None:
        if self._top() == "inline":
            self._close()
        elif not stack or stack[-1].kind != "$":
            self._start("inline", "$", token)
        else:
            stack.pop()
            if self._top() == "display":
                self._close()
            else:
                self._start("display", "$$", token)

    def _top(self) -> Kind | None:
        return self._open[-1][0].kind if self._open else None

    def _start(self, kind: Kind, text: str, token: Token) -> None:
        if len(self._open) >= MAX_DEPTH:
            raise InputError(f"{token.place}: braces and environments nest over {MAX_DEPTH} deep")
        self._open.append((Token(kind, text, token.place), self._body))
        self._body = []

    def _close(self) -> None:
        token, outer = self._open.pop()
        token.body, self._body = self._body, outer
        outer.append(token)

    def _end_group(self) -> None:
        if self._top() == "inline" and len(self._open) > 1 and self._open[-2][0].kind == "group":
            # A table's `>{$}l<{$}` opens maths in one group and closes it in another.
            before = self._open[-2][1]
            if before and before[-1].text.rstrip().endswith((">", "<")):
                self._close()
            else:
                self._abandon()
        # `{\begin{x}}` is code kept for later, as in an option.
        if [token.kind for token, _ in self._open[-2:]] == ["group", "environment"]:
            self._close()
        if self._top() == "group":
            self._close()

    def _end_environment(self, token: Token) -> None:
        for depth in reversed(range(len(self._open))):
            opening = self._open[depth][0]
            if opening.kind == "environment" and opening.text == token.text:
                self._abandon_to(depth + 1)
                self._close()
                return

    def _end_paragraph(self, token: Token) -> None:
        """Maths cannot hold a blank line, so any that is still open was never closed."""
        for depth, (opening, _) in enumerate(self._open):
            if opening.kind == "inline":
                self._abandon_to(depth)
                break
        if self._top() == "display" and self._open[-1][0].text == "$$":
            self._abandon()
        self._body.append(token)

    def _abandon_to(self, depth: int) -> None:
        while len(self._open) > depth:
            self._abandon()

    def _abandon(self) -> None:
        """Unclosed maths is read as text. Anything else ends with its first paragraph."""
        token, outer = self._open.pop()
        name = {"group": "a {", "environment": f"\\begin{{{token.text}}}"}.get(token.kind)
        self._warn(f"{name or 'a ' + token.text} is never closed", token.place)
        inside, rest = first_paragraph(self._body)
        if token.kind in ("inline", "display"):
            outer += self._body
        else:
            token.body = inside
            outer += [token, *rest]
        self._body = outer
