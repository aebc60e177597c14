"""The third pass: parsed tokens become runs of text and maths, gathered in blocks."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from glossator.document import BlockKind, Location
from glossator.readers.builder import plain_text
from glossator.readers.latex.characters import (
    ACCENTS,
    CHARACTERS,
    accented,
    symbol_table,
    with_ligatures,
)
from glossator.readers.latex.page import Page, Prose, merged
from glossator.readers.latex.stream import Stream
from glossator.readers.latex.tokens import Token, Tokens
from glossator.readers.latex.vocabulary import (
    AMOUNTS,
    ENVIRONMENT_ARGUMENTS,
    RUNNING_ENVIRONMENTS,
    SKIPPED,
    SKIPPED_ENVIRONMENTS,
    SWITCHES,
)
from glossator.readers.runs import Run

Handler = Callable[[Stream, Token], None]
"""Takes a command's arguments from the stream. For an environment, the stream is its body."""

Rewriter = Callable[[Stream, Token], Tokens]
"""Gives what a command stands for, in text and in maths alike."""


_MID_SENTENCE = re.compile(r"[a-z,]\s+$")
_SETTING = re.compile(r"[a-z]+=|[a-z]+:[\w-]+$|[\w.-]+/[\w./-]*[._/]\w+$|-?[\d.]+(?:pt|em|ex|zw)$")


class Typesetter:
    """Knows text. Headings, tables, maths and the rest add their handlers to its tables."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.commands: dict[str, Handler] = {}
        self.environments: dict[str, Handler] = {}
        self.rewriters: dict[str, Rewriter] = {}
        self.notations: dict[str, Callable[[Stream, Token], str]] = {}
        """Commands for quantities and formulae, which give Unicode."""
        self.maths: Mapping[str, Callable[[Token], None]] = {}
        self.undefined: dict[str, Location] = {}
        """Commands that stand for words in a sentence, but whose definition was not found."""
        self.runs: list[Run] = []
        self.kind: BlockKind = "paragraph"
        self.default_kind: BlockKind = "paragraph"
        self.in_line = False
        """Set inside a cell, a caption or a heading, where no new block can start."""

    def read(self, tokens: Tokens) -> None:
        stream = Stream(tokens)
        stack = stream.stack
        while stack:
            token = stack.pop()
            kind = token.kind
            if kind == "text":
                self.runs.append(Run(with_ligatures(token.text), token.place))
            elif kind == "command":
                self._command(stream, token)
            elif kind == "group":
                self.read(token.body)
            elif kind == "par":
                self.end_paragraph(token.place)
            elif kind == "environment":
                self._environment(token)
            elif kind in self.maths:
                self.maths[kind](token)
            else:
                self.write(" " if kind == "&" else token.text, token.place)

    def write(self, text: str, place: Location) -> None:
        self.runs.append(Run(text, place))

    def line(self, tokens: Tokens) -> list[Run]:
        """The runs of tokens that stand apart from the paragraph being read."""
        outer = self.runs, self.in_line
        self.runs, self.in_line = [], True
        self.read(tokens)
        runs = self.runs
        self.runs, self.in_line = outer
        return merged(runs)

    def label(self, tokens: Tokens) -> list[Run]:
        """A list's label. One with a script is maths, even if its `$` were forgotten."""
        scripted = any(token.kind == "text" and re.search("[_^]", token.text) for token in tokens)
        if scripted and not any(token.kind == "inline" for token in tokens):
            tokens = [Token("inline", "$", tokens[0].place, body=tokens)]
        return self.line(tokens)

    def plain(self, tokens: Tokens) -> str:
        return plain_text(self.line(tokens))

    def end_paragraph(self, place: Location) -> None:
        if self.in_line:
            self.write(" ", place)
        elif any(run.text.strip() for run in self.runs):
            self.page.add(Prose(merged(self.runs), self.kind))
            self.runs, self.kind = [], self.default_kind
        else:
            self.runs = []
            self.page.start_paragraph()

    @contextmanager
    def apart(self, kind: BlockKind, place: Location) -> Iterator[None]:
        """Read blocks of `kind` while the paragraph around them waits."""
        outer = self.runs, self.kind, self.default_kind, self.in_line
        self.runs, self.kind, self.default_kind, self.in_line = [], kind, kind, False
        yield
        self.end_paragraph(place)
        self.runs, self.kind, self.default_kind, self.in_line = outer

    def _command(self, stream: Stream, token: Token) -> None:
        name = token.text
        if handler := self.commands.get(name):
            handler(stream, token)
        elif name in CHARACTERS:
            self.write(CHARACTERS[name], token.place)
        elif name in SKIPPED:
            stream.skip(SKIPPED[name])
        elif name in self.rewriters:
            stream.push(self.rewriters[name](stream, token))
        elif name in self.notations:
            self.write(self.notations[name](stream, token), token.place)
        elif name in ACCENTS:
            self.write(accented(name, self.plain(stream.argument())), token.place)
        elif name in AMOUNTS:
            stream.skip_amount()
        elif name in symbol_table():
            self.write(symbol_table()[name], token.place)
        elif name not in SWITCHES:
            self._unknown(stream, token)

    def _unknown(self, stream: Stream, token: Token) -> None:
        """Its options go, and so do arguments that are keys, paths or lengths. Others are text."""
        if not token.spaced:
            stream.skip_options()
        following = stream.stack[-1] if stream.stack else token
        if following.kind in ("text", "group") and not following.body:
            before = "".join(run.text for run in self.runs[-2:])
            if _MID_SENTENCE.search(before[-3:]) and not self.page.in_preamble:
                self.undefined.setdefault(token.text, token.place)
        while stream.stack and stream.stack[-1].kind == "group":
            body = stream.stack[-1].body
            if not (body and body[0].kind == "text" and _SETTING.match(body[0].text)):
                break
            stream.stack.pop()

    def _environment(self, token: Token) -> None:
        name = token.text.rstrip("*")
        stream = Stream(token.body)
        if name in SKIPPED_ENVIRONMENTS:
            return
        if handler := self.environments.get(name):
            handler(stream, token)
        else:
            self.read_environment(stream, token)

    def read_environment(self, stream: Stream, token: Token) -> None:
        name = token.text.rstrip("*")
        running = name in RUNNING_ENVIRONMENTS
        if not running:
            self.end_paragraph(token.place)
        self.read(without_arguments(stream, name))
        if not running:
            self.end_paragraph(token.place)
            self.kind = self.kind if self.in_line else self.default_kind


def without_arguments(stream: Stream, name: str) -> Tokens:
    """An environment's body. Where its arguments are not known, they are what touches its name."""
    if name in ENVIRONMENT_ARGUMENTS:
        stream.skip(ENVIRONMENT_ARGUMENTS[name])
    elif name not in RUNNING_ENVIRONMENTS:
        stream.optional()
        while stream.stack and stream.stack[-1].kind == "group" and len(stream.stack[-1].body) < 3:
            stream.skip("mo")
    return stream.stack[::-1]
