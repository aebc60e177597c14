"""Maths written out again as LaTeX that needs no package and no macro of the author's."""

import re

from glossator.readers.latex.characters import upright
from glossator.readers.latex.stream import Stream, visible
from glossator.readers.latex.tokens import Token, Tokens, commands
from glossator.readers.latex.typesetter import Typesetter
from glossator.readers.latex.vocabulary import (
    AMOUNTS,
    CITATIONS,
    MATHS_WITH_ARGUMENT,
    SKIPPED,
    SKIPPED_ENVIRONMENTS,
    SWITCHES,
    TABLES,
    each,
)
from glossator.readers.runs import Run

_TEXT = {
    **{name: name for name in commands("text mbox textrm textit textbf textsf texttt")},
    **each("hbox makebox fbox parbox textnormal textup textsc textmd textgt textmc", "\\text"),
    "\\emph": "\\textit",
}
_SILENT = (SWITCHES - commands("rm it bf sf tt")) | commands(
    "nonumber notag xspace displaybreak hfill hfil qedhere IEEEnonumber IEEEyesnumber"
    " IEEEyessubnumber IEEEeqnarraynumspace mathstrut par newline - / @ MoveEqLeft"
)
_UNWRAPPED = commands(
    "ensuremath lefteqn smash mathclap mathllap mathrlap shoveleft shoveright boxed Aboxed"
)
_AS_TEXT = commands(f"{CITATIONS} ref eqref cref Cref autoref")
_NOTES = commands("footnote nomenclature setcounter addtocounter stepcounter theequation=")
_RENAMED = {
    **{"\\bm": "\\boldsymbol", "\\mathbold": "\\boldsymbol", "\\symbf": "\\mathbf"},
    **{"\\mathds": "\\mathbb", "\\mathbbm": "\\mathbb", "\\symup": "\\mathrm", "\\": "\\ "},
    **{"\\nicefrac": "\\frac", "\\sfrac": "\\frac", "\\slash": "/", "\\textmu": "\\mu"},
    **each("degree textdegree", "{}^{\\circ}"),
    **each("celsius textcelsius", "{}^{\\circ}\\mathrm{C}"),
}
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_SPECIAL = re.compile(r"[%$&#_{}]")
_BARE_SCRIPT = re.compile(r"[\^_]\s*$")


class MathsWriter:
    def __init__(self, typesetter: Typesetter) -> None:
        self._out = typesetter
        typesetter.commands |= {
            "\\ensuremath": lambda stream, token: self._add(stream.argument(), token),
            "\\textsubscript": self._subscript,
        }
        typesetter.environments["math"] = lambda _, token: self.inline(token)

    def inline(self, token: Token) -> None:
        self._add(token.body, token)

    def _add(self, body: Tokens, token: Token) -> None:
        if self._is_notation(body):
            self._out.read(body)
        else:
            self._out.runs.append(Run(self.latex(body), token.place, "inline"))

    def _is_notation(self, body: Tokens) -> bool:
        """`$\\ce{CO2}$` and `$\\SI{3}{m}$` hold no symbol, and read better as text."""
        if not any(token.text in self._out.notations for token in body[:2]):
            return False
        first, *rest = visible(body)
        return first.text in self._out.notations and all(one.kind == "group" for one in rest)

    def _subscript(self, stream: Stream, token: Token) -> None:
        script = self._text(stream.argument(), "\\mathrm")
        script = re.sub(r"^\\mathrm\{(\d+)\}$", r"\1", script)
        self._out.runs.append(Run(f"_{{{script}}}", token.place, "inline"))

    def latex(self, tokens: Tokens) -> str:
        text = self._joined(tokens).strip()
        # A control space at the end has lost its space, and would escape the closing dollar.
        return text[:-1].rstrip() if (len(text) - len(text.rstrip("\\"))) % 2 else text

    def _joined(self, tokens: Tokens) -> str:
        parts = [""]
        stream = Stream(tokens)
        for token in stream:
            if token.kind == "text":
                part = token.text
            elif token.kind == "command":
                part = self._command(stream, token, parts[-1])
            else:
                part = self._other(token, parts[-1])
            if part:
                if part[0].isalpha() and _ENDS_IN_COMMAND.search(parts[-1][-30:]):
                    parts.append(" ")
                parts.append(part)
        return "".join(parts)

    def _other(self, token: Token, before: str) -> str:
        match token.kind:
            case "group":
                return f"{{{self._joined(token.body)}}}"
            case "inline" | "display":
                return _as_argument(self._joined(token.body), before)
            case "environment":
                return self._environment(token)
            case "literal":
                return self._text([token], "\\text")
            case "space" | "par":
                return " "
        return token.text

    def _environment(self, token: Token) -> str:
        if token.text in SKIPPED_ENVIRONMENTS:
            return ""
        if token.text in TABLES or token.text == "minipage":
            return self._text([token], "\\text")
        name = re.sub(r"^dcases\*?$", "cases", token.text)
        return f"\\begin{{{name}}}{self._joined(token.body)}\\end{{{name}}}"

    def _command(self, stream: Stream, token: Token, before: str) -> str:
        name, out = token.text, self._out
        if name in _TEXT:
            stream.skip(SKIPPED.get(name, ""))
            stream.skip_amount()
            return self._text(stream.argument(), _TEXT[name], before)
        if name in _UNWRAPPED:
            return _as_argument(self._joined(stream.argument()), before)
        if name in out.rewriters:
            return _as_argument(self._rewritten(out.rewriters[name](stream, token)), before)
        if name in out.notations and (name != "\\qty" or stream.at_group()):
            return upright(out.notations[name](stream, token))
        if name in _AS_TEXT:
            stream.skip("soo")
            argument = Token("group", "", token.place, body=stream.argument())
            return self._text([token, argument], "\\text")
        if self._passes_over(stream, token):
            return " " * (token.spaced or name == "\\hspace")
        return _RENAMED.get(name, name) + " " * token.spaced

    def _passes_over(self, stream: Stream, token: Token) -> bool:
        name = token.text
        if name in _NOTES:
            self._out.commands[name](stream, token)
        elif name in SKIPPED or name in ("\\hspace", "\\tag"):
            stream.skip(SKIPPED.get(name, "sm"))
        elif name in AMOUNTS:
            stream.skip_amount()
        else:
            return name in _SILENT or name == "\\qty"
        return True

    def _rewritten(self, tokens: Tokens) -> str:
        """A glossary's name is maths if it is typed as maths, or is a single letter."""
        if len(tokens) == 1 and tokens[0].kind == "text" and len(tokens[0].text.strip()) > 1:
            return self._text(tokens, "\\text")
        return self._joined(tokens)

    def _text(self, tokens: Tokens, command: str, before: str = "") -> str:
        """Text inside maths. Maths inside that is brought out, so that no `$` is left."""
        bold = any(token.text == "\\boldmath" for token in tokens)
        runs = self._out.line(tokens)
        parts: list[str] = []
        words = ""
        for run in [*runs, None]:
            if run and run.kind == "text":
                words += self._out.page.labels.get(run.number or "", run.text)
                continue
            if words.strip() or (words and len(runs) == 1):
                words = _SPECIAL.sub(r"\\\g<0>", words.replace("\\", "").replace("\n", " "))
                parts.append(f"{command}{{{words}}}")
            if run:
                parts.append(f"\\boldsymbol{{{run.text}}}" if bold else run.text)
            words = ""
        whole = " ".join(parts)
        only_text = len(parts) == 1 and whole.startswith(command + "{")
        return whole if only_text else _as_argument(whole, before)


def _as_argument(maths: str, before: str) -> str:
    """Maths that has lost its wrapper needs braces where it was a script or an argument."""
    needed = _BARE_SCRIPT.search(before[-9:]) or before.strip() in MATHS_WITH_ARGUMENT
    return f"{{{maths}}}" if needed else maths
