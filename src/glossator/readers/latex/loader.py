"""Files brought into the expander: includes, local packages, and where a document begins."""

import posixpath
import re
from collections.abc import Mapping

from glossator.document import Location
from glossator.errors import InputError
from glossator.files import decode
from glossator.readers.latex import conditionals, definitions, includes
from glossator.readers.latex.expander import Expander
from glossator.readers.latex.tokens import (
    VERBATIM,
    Token,
    Warn,
    declared_verbatim,
    source_of,
    tokenize,
)
from glossator.readers.latex.vocabulary import DRAWING_SUFFIXES, PRELUDES, TEX_FILES, each

BODY = "\\begin{document}"
"""The command that stands where the preamble ends."""

_BIB_ENTRY = re.compile(r"@\w+\s*\{\s*([^,\s{}]+)\s*,")


class Loader:
    def __init__(self, files: Mapping[str, bytes], warn: Warn) -> None:
        primitives = {
            **definitions.PRIMITIVES,
            **conditionals.PRIMITIVES,
            **each(includes.INPUTS + " @input", self._input),
            **each(includes.IMPORTS, self._import),
            **each(f"{includes.PACKAGES} {includes.CLASSES}", self._package),
            **each("begin end", self._edge),
            "\\" + includes.GLOSSARY: self._glossary,
            "\\IfFileExists": self._if_exists,
            "\\endinput": lambda expander, _: expander.stream.stack.clear(),
        }
        self.expander = Expander(primitives, warn)
        self.missing: dict[str, Location] = {}
        self._files = files
        self._open: list[str] = []
        self._imports: list[str] = []
        self._packages: set[str] = set()
        self._sources: dict[str, str] = {}
        self._verbatim = VERBATIM
        self._in_body = False
        self._load_prelude("")

    def source(self, name: str) -> str:
        if name not in self._sources:
            self._sources[name] = decode(self._files[name], name)
        return self._sources[name]

    def read(self, name: str) -> list[Token]:
        """A file's tokens, expanded."""
        source = self.source(name)
        if name.endswith(".bib"):
            source = _BIB_ENTRY.sub(r"\\newglossaryentry{\1}{", source)
        self._verbatim |= declared_verbatim(source)
        tokens = tokenize(source, name, self.expander.warn, self._verbatim)
        if tokens:
            self.expander.charge(len(source) // 20, tokens[0].place)
        self._open.append(name)
        tokens = self.expander.expand(tokens)
        self._open.pop()
        return tokens

    def preload(self, name: str) -> None:
        """Take a file's definitions, and none of its text."""
        quiet, self.expander.quiet = self.expander.quiet, True
        in_body = self._in_body
        self.read(name)
        self.expander.quiet, self._in_body = quiet, in_body

    def _load_prelude(self, package: str) -> None:
        self.expander.expand(tokenize(PRELUDES.get(package, ""), package, self.expander.warn))

    def _paths(self, name: str, token: Token) -> list[str]:
        near = [posixpath.dirname(file) for file in self._open[:1] + self._open[-1:]]
        return includes.candidates(name, token.text[1:], [*self._imports[-1:], *near, ""])

    def _name(self) -> str:
        stream = self.expander.stream
        if stream.at_group():
            name = source_of(self.expander.expand(stream.argument()))
            return name.replace("\\_", "_").replace("{", "").replace("}", "")
        typed: list[Token] = []
        while stream.stack and stream.stack[-1].kind in ("text", "command"):
            token = stream.stack[-1]
            if token.kind == "command" and token.text not in self.expander.macros:
                break
            word = (token.text.split() or [""])[0]
            if not word or (typed and token.text[0].isspace()) or not stream.take(word):
                break
            typed.append(Token(token.kind, word, token.place))
        return source_of(self.expander.expand(typed))

    def _input(self, expander: Expander, token: Token) -> None:
        expander.stream.optional()
        name = self._name()
        if token.text == "\\InputIfFileExists" and not self._exists(name, token):
            return
        self._include(name, token)

    def _import(self, expander: Expander, token: Token) -> None:
        expander.stream.take("*")
        folders = [posixpath.dirname(file) for file in self._open[:1]] or [""]
        folders += self._imports if token.text.startswith("\\sub") else []
        self._imports.append(posixpath.join(folders[-1], self._name()))
        self._include(self._name(), token)
        self._imports.pop()

    def _include(self, name: str, token: Token) -> None:
        warn = self.expander.warn
        paths = self._paths(name, token)
        found = includes.find(paths, self._files)
        if name.lower().endswith(DRAWING_SUFFIXES) or (not found and name in TEX_FILES):
            return
        if found is None and includes.is_outside(paths[0]):
            warn(f"the included file {name} lies outside the project's folder", token.place)
        elif found is None:
            if not self.expander.quiet:
                self.missing.setdefault(name, token.place)
        elif found in self._open:
            warn(f"{found} includes itself; it is read once", token.place)
        elif self._is_readable(found, token):
            gap = [Token("par", "\n", token.place)] if "include" in token.text else []
            self.expander.output += [*gap, *self.read(found), *gap]

    def _is_readable(self, name: str, token: Token) -> bool:
        try:
            self.source(name)
        except InputError as error:
            self.expander.warn(str(error), token.place)
            return False
        return True

    def _glossary(self, expander: Expander, token: Token) -> None:
        for name in includes.glossary_files(source_of(expander.stream.optional() or ())):
            written = len(expander.output)
            self._include(name.strip(), token)
            del expander.output[written:]  # what stands between a database's entries is comment

    def _exists(self, name: str, token: Token) -> bool:
        return includes.find(self._paths(name, token), self._files) is not None

    def _if_exists(self, expander: Expander, token: Token) -> None:
        exists = self._exists(self._name(), token)
        yes, no = expander.stream.argument(), expander.stream.argument()
        expander.stream.push(yes if exists else no)

    def _package(self, expander: Expander, token: Token) -> None:
        options = source_of(expander.stream.optional() or ())
        names = self._name().split(",")
        # In LaTeX 2.09 the options name packages.
        names += options.split(",") if token.text == "\\documentstyle" else []
        for name in map(str.strip, names):
            found = includes.find(self._paths(name, token), self._files)
            if (found or name) not in self._packages:
                self._packages.add(found or name)
                if name in PRELUDES:
                    self._load_prelude(name)
                elif found and self._is_readable(found, token):
                    self.preload(found)

    def _edge(self, expander: Expander, token: Token) -> None:
        name = source_of(expander.expand(expander.stream.argument()))
        if name != "document":
            definitions.environment_edge(expander, token, name)
        elif token.text == "\\end":
            expander.stream.stack.clear()
        elif self._in_body:
            expander.output.clear()  # the preamble of a subfile
        else:
            self._in_body = True
            expander.output.append(Token("command", BODY, token.place))
