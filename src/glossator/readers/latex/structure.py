"""Headings, abstracts, lists, floats, notes, citations and references."""

import re

from glossator.readers.latex.characters import raised
from glossator.readers.latex.counters import Counters
from glossator.readers.latex.page import UNKNOWN_NUMBER, Prose, Table
from glossator.readers.latex.stream import Stream
from glossator.readers.latex.tokens import Token, commands
from glossator.readers.latex.typesetter import Typesetter, without_arguments
from glossator.readers.latex.vocabulary import CITATIONS, FLOATS, HEADINGS, each
from glossator.readers.runs import Run

_LEVELS = {"\\" + name: level for level, name in enumerate(HEADINGS.split())}
_LEVELS |= {"\\addchap": 1, "\\addsec": 2, "\\bmhead": 4}
_BULLET = re.compile(r"\W*(?:\d+|[a-z]|[ivx]+)[.)\]）]\W*|\W*\d*\W*")
_GAPS = commands("quad qquad hspace hfill dotfill tab")
_NAMED_REFERENCES = "cref Cref autoref Autoref vref Vref fref Fref crefrange Crefrange"
_LABEL_KINDS = {"eq": "Eq.", "fig": "Figure", "tab": "Table", "ch": "Chapter", "app": "Appendix"}
_LABEL_KINDS |= {"sec": "Section", "sub": "Section", "ssec": "Section", "alg": "Algorithm"}
# Shorthands that journal and thesis classes define.
_SHORTHANDS = {
    **each("reffig figref", "Figure"),
    **each("reftab tabref", "Table"),
    **each("refsec secref nrefsec", "Section"),
    **each("refch nrefch", "Chapter"),
}


class Structure:
    def __init__(self, typesetter: Typesetter, counters: Counters) -> None:
        self._out, self._page, self._counters = typesetter, typesetter.page, counters
        typesetter.commands |= {
            **dict.fromkeys(_LEVELS, self._heading),
            **dict.fromkeys(commands(_NAMED_REFERENCES).union(_SHORTHANDS), self._named_reference),
            **each(CITATIONS, self._citation),
            **each("ref eqref refeq pageref subref nameref cpageref labelcref", self._reference),
            **each("title jtitle etitle Title", self._title),
            **each("abstract jabstract eabstract Abstract", self._abstract_command),
            **each("caption subcaption captionof hangcaption ecaption tablecaption", self._caption),
            **each("footnote footnotetext sidenote marginnote marginpar tablefootnote", self._note),
            **each("\\ newline linebreak cr tabularnewline", self._line_break),
            **each("par bigskip medskip smallskip", self._paragraph),
            **each("hspace hfill dotfill", self._gap),
            **each("enquote say", self._quotation),
            "\\item": self._item,
            "\\xspace": self._xspace,
            "\\textsuperscript": self._superscript,
        }
        typesetter.environments |= dict.fromkeys(FLOATS, self._float)
        typesetter.environments |= dict.fromkeys(
            ("abstract", "jabstract", "eabstract"), self._abstract
        )

    def _heading(self, stream: Stream, token: Token) -> None:
        if not stream.take("*"):
            self._counters.step_heading(token.text[1:])
        stream.optional()
        runs = self._out.line(stream.argument())
        self._out.end_paragraph(token.place)
        if self._out.in_line:
            self._out.runs += runs
        else:
            self._page.add(Prose(runs, "heading", _LEVELS[token.text]))
            self._out.kind = self._out.default_kind

    def _title(self, stream: Stream, token: Token) -> None:
        stream.optional()
        title = self._out.line(stream.argument())
        # A Japanese paper gives its English title as well.
        if not self._page.title or (title and token.text != "\\etitle"):
            self._page.title = title

    def _abstract_command(self, stream: Stream, token: Token) -> None:
        if stream.at_group():
            self._abstract(Stream(stream.argument()), token)

    def _abstract(self, stream: Stream, token: Token) -> None:
        self._out.end_paragraph(token.place)
        with self._out.apart("abstract", token.place):
            stream.optional()
            self._out.read(stream.stack[::-1])

    def _float(self, stream: Stream, token: Token) -> None:
        with self._page.floating() as blocks, self._out.apart("paragraph", token.place):
            self._out.read(without_arguments(stream, token.text.rstrip("*")))
        _give_titles(blocks)

    def _caption(self, stream: Stream, token: Token) -> None:
        stream.skip("smo" if token.text == "\\captionof" else "so")
        runs = self._out.line(stream.argument())
        with self._page.floating():
            self._page.add(Prose(runs, "caption"))

    def _note(self, stream: Stream, token: Token) -> None:
        stream.skip("oo")
        with self._page.floating(), self._out.apart("footnote", token.place):
            self._out.read(stream.argument())

    def _item(self, stream: Stream, token: Token) -> None:
        out = self._out
        out.end_paragraph(token.place)
        out.kind = out.kind if out.in_line else "item"
        label = out.label(stream.optional() or ())
        text = "".join(run.text for run in label).strip()
        maths = any(run.kind != "text" for run in label)
        if _BULLET.fullmatch(text) or (maths and text in ("\\bullet", "\\circ", "\\cdot", "\\ast")):
            return
        while stream.take("\\hfill") or stream.take("\\\\") or stream.take("~"):
            pass
        any(stream.take(mark) for mark in (":", "：", "---", "--", "- "))
        if label[-1].kind == "text":
            label[-1] = label[-1]._replace(text=label[-1].text.rstrip(" :："))
        following = stream.peek()
        goes_on = following and re.match(r"\s*(?:=|(?:is|are|denotes)\b)", following.text)
        out.runs += [*label, Run(" " if goes_on else ": ", token.place)]

    def _line_break(self, stream: Stream, token: Token) -> None:
        """Lines typed one under another are blocks of their own, unless the sentence goes on."""
        stream.skip("so")
        following = stream.peek()
        last = next((run.text.rstrip() for run in self._out.runs[:-4:-1] if run.text.strip()), ",")
        goes_on = following and following.kind == "text" and re.match(r"\s*[a-z]", following.text)
        unfinished = last.endswith((",", "，", "、", ":"))
        if ((goes_on or unfinished) and not _at_entry(stream)) or self._out.kind == "item":
            self._out.write("\n", token.place)
        else:
            self._out.end_paragraph(token.place)

    def _paragraph(self, stream: Stream, token: Token) -> None:
        self._out.end_paragraph(token.place)

    def _gap(self, stream: Stream, token: Token) -> None:
        stream.skip("sm" if token.text == "\\hspace" else "")
        self._out.write(" ", token.place)

    def _xspace(self, stream: Stream, token: Token) -> None:
        following = stream.peek()
        if not following or not re.match(r"[.,;:!?'/)\]-]|\\footnote", following.text):
            self._out.write(" ", token.place)

    def _quotation(self, stream: Stream, token: Token) -> None:
        stream.take("*")
        opening, closing = (Token("literal", mark, token.place) for mark in "“”")
        stream.push([opening, *stream.argument(), closing])

    def _superscript(self, stream: Stream, token: Token) -> None:
        self._out.write(raised(self._out.plain(stream.argument())).lstrip("^"), token.place)

    def _citation(self, stream: Stream, token: Token) -> None:
        stream.skip("sooom")
        while (
            token.text.endswith("cites")
            and stream.stack
            and stream.stack[-1].kind in ("group", "[")
        ):
            stream.skip("oom")
        self._out.write("[1]", token.place)

    def _reference(self, stream: Stream, token: Token) -> None:
        stream.take("*")
        label = stream.word()
        number = Run(UNKNOWN_NUMBER, token.place, number=None if "page" in token.text else label)
        brackets = token.text == "\\eqref"
        self._out.runs += [
            Run("(" * brackets, token.place),
            number,
            Run(")" * brackets, token.place),
        ]

    def _named_reference(self, stream: Stream, token: Token) -> None:
        """cleveref prints what a label names. The label's own prefix is the best guess at that."""
        stream.skip("so")
        label = stream.word().split(",")[0]
        stream.skip("m" if token.text.endswith("range") else "")
        prefix = next((key for key in _LABEL_KINDS if label.lower().startswith(key)), "")
        name = _SHORTHANDS.get(token.text) or _LABEL_KINDS.get(prefix)
        name = "Eq." if label in self._page.labels else name
        self._out.write(f"{name} " if name else "", token.place)
        self._out.runs.append(Run(UNKNOWN_NUMBER, token.place, number=label or None))


def _at_entry(stream: Stream) -> bool:
    """Whether a line opens as a list's entry does: a short name, then "=" and a word, or a gap."""
    following = stream.peek()
    if not following or following.kind != "text":
        return False
    if re.match(r"\s*\w{1,8} ?= ?[A-Za-z]{2}", following.text):
        return True
    after = [token.text for token in stream.stack[-3:] if token.text.strip()][-2:-1]
    return bool(re.fullmatch(r"\s*\w{1,8}\s*", following.text) and _GAPS.intersection(after))


def _give_titles(blocks: list[Prose | Table]) -> None:
    """A table takes the nearest caption, on the side where this float puts its captions."""
    kinds = [block.kind for block in blocks if block.kind in ("caption", "table")]
    title: list[Run] = []
    for block in blocks if kinds[:1] == ["caption"] else reversed(blocks):
        if isinstance(block, Table):
            block.title = block.title or title
        elif block.kind == "caption":
            title = block.runs
