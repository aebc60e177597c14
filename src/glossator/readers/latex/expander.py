"""The first pass: macros, conditionals and includes are carried out, and plain tokens remain."""

from collections import Counter
from collections.abc import Callable, Mapping

from glossator.document import Location
from glossator.errors import InputError
from glossator.readers.latex.macros import Macro
from glossator.readers.latex.stream import Stream
from glossator.readers.latex.tokens import Token, Tokens, Warn, braced
from glossator.readers.latex.vocabulary import MATHS_WITH_ARGUMENT

MAX_CALL = 400_000
"""Work, in tokens, that one macro call in the source may cause before it counts as a loop."""
MAX_WORK = 8_000_000
"""Work for a whole paper. A long thesis takes under a million."""
MAX_UNCLOSED = 50
MAX_NESTING = 50
_COST_OF_CALL = 20

Primitive = Callable[["Expander", Token], None]


class Expander:
    """Carries out the commands in `primitives`, and the macros that those define."""

    def __init__(self, primitives: Mapping[str, Primitive], warn: Warn) -> None:
        self.primitives = dict(primitives)
        self.macros: dict[str, Macro] = {}
        self.switches: dict[str, bool] = {}
        self.declarations: list[Token] = []
        """Glossary entries and the like, which count wherever they stand."""
        self.stream = Stream(())
        self.output: list[Token] = []
        self.quiet = False
        """Set inside packages, whose low-level code is not expected to make sense."""
        self._warn = warn
        self._depth = 0
        self._shadowed: list[tuple[int, str, Macro | None]] = []
        self._work = self._unclosed = self._nesting = 0
        self._call: _Call | None = None

    def warn(self, message: str, place: Location | None) -> None:
        if not self.quiet:
            self._warn(message, place)

    def expand(self, tokens: Tokens) -> list[Token]:
        if self._nesting >= MAX_NESTING:
            raise InputError(f"{self._where(tokens)}: files or macros nest over {MAX_NESTING} deep")
        outer = self.stream, self.output, self._call
        self.stream, self.output, self._call = Stream(tokens, self._report_unclosed), [], None
        self._nesting += 1
        if tokens:
            self.charge(len(tokens), tokens[0].place)
        self._run()
        self._nesting -= 1
        output = self.output
        self.stream, self.output, self._call = outer
        return output

    def charge(self, work: int, place: Location) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise InputError(f"{place}: the paper expands to over {MAX_WORK:,} tokens")

    def macro(self, name: str) -> Macro | None:
        macro = self.macros.get(name)
        if macro and not all(
            need in self.macros or need in self.primitives for need in macro.needs
        ):
            return None
        return macro

    def shadow(self, name: str) -> None:
        """Have `name` get its present meaning back when the group ends."""
        if self._depth > 0:
            self._shadowed.append((self._depth, name, self.macros.get(name)))

    def call(self, macro: Macro, token: Token) -> None:
        """Put the expansion of `macro` in front of the stream."""
        stack = self.stream.stack
        from_source = self._call is None or len(stack) < self._call.floor
        tokens = macro.expand(self.stream, token.place)
        if len(tokens) > 1 or (tokens and len(tokens[0].text) > 1 and tokens[0].kind == "text"):
            tokens = braced(tokens, token.place) if self._is_argument() else tokens
        if not tokens and self.output and self.output[-1].kind == "$":
            tokens = [Token("space", " ", token.place)]  # or `$\empty$` would open a display
        if from_source or self._call is None:
            self._call = _Call(token, tokens, len(stack), len(self.output))
        work = len(tokens) + sum(len(one.text) for one in tokens) // 20 + _COST_OF_CALL
        self.charge(work, token.place)
        self._call.floor = min(self._call.floor, len(stack))
        self._call.work += work
        self._call.names[token.text] += 1
        self.stream.push(tokens)
        if self._call.work > MAX_CALL:
            self._break_loop(self._call)

    def _run(self) -> None:
        stack, output = self.stream.stack, self.output
        macros, primitives = self.macros, self.primitives
        while stack:
            token = stack.pop()
            if token.kind == "command":
                if token.text in macros and (macro := self.macro(token.text)):
                    self.call(macro, token)
                    continue
            elif token.kind == "builtin":
                token = Token("command", token.text, token.place, True)
            else:
                output.append(token)
                if token.kind in "{}":
                    self._change_depth(token)
                continue
            if primitive := primitives.get(token.text):
                primitive(self, token)
            else:
                output.append(token)

    def _change_depth(self, brace: Token) -> None:
        self._depth = self._depth + 1 if brace.kind == "{" else max(0, self._depth - 1)
        while self._shadowed and self._shadowed[-1][0] > self._depth:
            _, name, macro = self._shadowed.pop()
            if macro:
                self.macros[name] = macro
            else:
                self.macros.pop(name, None)

    def _is_argument(self) -> bool:
        """In `\\dot\\mass`, all that the macro stands for is one argument."""
        return bool(self.output) and self.output[-1].text in MATHS_WITH_ARGUMENT

    def _break_loop(self, call: "_Call") -> None:
        """Forget the macro that ran most often, and try the call again without it."""
        [(name, _)] = call.names.most_common(1)
        self.warn(f"the macro {name} loops, so it is not expanded", call.token.place)
        self.macros.pop(name, None)
        del self.stream.stack[call.floor :]
        del self.output[call.written :]
        self.stream.push(call.tokens if name != call.token.text else [call.token])
        self._call = None

    def _report_unclosed(self, brace: Token) -> None:
        self.warn("a { is never closed", brace.place)
        self._unclosed += 1
        if self._unclosed > MAX_UNCLOSED:
            raise InputError(f"{brace.place}: over {MAX_UNCLOSED} braces are never closed")

    @staticmethod
    def _where(tokens: Tokens) -> str:
        return str(tokens[0].place) if tokens else "the paper"


class _Call:
    """A macro call in the source, and all the calls that it has caused."""

    def __init__(self, token: Token, tokens: Tokens, floor: int, written: int) -> None:
        self.token, self.tokens = token, tokens
        self.floor = floor
        """The part of the stream's stack below this is still source."""
        self.written = written
        self.work = 0
        self.names: Counter[str] = Counter()
