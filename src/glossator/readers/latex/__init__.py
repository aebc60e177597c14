"""LaTeX, read in three passes: the expander, the parser and the typesetter."""

import re
from collections.abc import Mapping, Sequence

from glossator.document import Location
from glossator.errors import InputError
from glossator.readers.builder import Builder
from glossator.readers.latex import chemistry
from glossator.readers.latex.counters import Counters
from glossator.readers.latex.equations import Equations
from glossator.readers.latex.expander import Expander
from glossator.readers.latex.glossaries import Glossaries
from glossator.readers.latex.loader import BODY, Loader
from glossator.readers.latex.maths import MathsWriter
from glossator.readers.latex.nomenclature import Nomenclature
from glossator.readers.latex.page import Page
from glossator.readers.latex.parser import parse
from glossator.readers.latex.quantities import Quantities
from glossator.readers.latex.structure import Structure
from glossator.readers.latex.tables import Tables
from glossator.readers.latex.tokens import Token, Tokens, tokenize
from glossator.readers.latex.typesetter import Typesetter
from glossator.readers.latex.vocabulary import each

_APART_AT_MOST, _NAMED_AT_MOST = 3, 8
_DEFINITION = re.compile(r"\\(?:newcommand|def|DeclareMathOperator|NewDocumentCommand)\b")


def read_files(builder: Builder, files: Mapping[str, bytes], names: Sequence[str]) -> None:
    """Read one main file, or several chapters that have none, with what they include."""
    loader = Loader(files, builder.warn)
    try:
        tokens = _expand(loader, names, builder)
        _report_missing(loader.missing, builder)
        # Chapters that have no main file have no preamble either.
        marks = (at for at, token in enumerate(tokens) if token.text == BODY and len(names) == 1)
        start = next(marks, 0)
        _typeset(tokens[:start], tokens[start:], loader.expander, builder)
    except RecursionError:
        raise InputError(f"{builder.source}: its commands nest too deeply") from None


def _typeset(preamble: Tokens, body: Tokens, expander: Expander, builder: Builder) -> None:
    declarations = parse(expander.expand(expander.declarations), builder.warn)
    expander.quiet = True

    def call(source: str, place: Location) -> Tokens:
        return parse(expander.expand(tokenize(source, place.file, expander.warn)), expander.warn)

    page = Page()
    typesetter = _typesetter(page)
    nomenclature = Nomenclature(typesetter, call)
    glossaries = Glossaries(typesetter, nomenclature)
    front = [*declarations, *parse(preamble, expander.warn)]
    for in_preamble, tokens in ((True, front), (False, parse(body, builder.warn))):
        page.in_preamble = in_preamble
        typesetter.read(tokens)
        typesetter.end_paragraph(Location(builder.source))
    glossaries.finish()
    nomenclature.finish()
    if undefined := typesetter.undefined:
        names = ", ".join(list(undefined)[:_NAMED_AT_MOST])
        more = " and others" if len(undefined) > _NAMED_AT_MOST else ""
        message = f"no definition was found for {names}{more}, so words may be missing"
        builder.warn(message, next(iter(undefined.values())))
    page.write_to(builder)


def _report_missing(missing: dict[str, Location], builder: Builder) -> None:
    if len(missing) > _APART_AT_MOST:
        message = f"{len(missing)} included files are missing: {', '.join(missing)}"
        builder.warn(message, next(iter(missing.values())))
    else:
        for name, place in missing.items():
            builder.warn(f"the included file {name} is missing", place)


def _expand(loader: Loader, names: Sequence[str], builder: Builder) -> list[Token]:
    if len(names) == 1:
        return loader.read(names[0])
    readable = []
    for name in names:
        try:
            source = loader.source(name)
        except InputError as error:
            builder.warn(str(error))
            continue
        readable.append(name)
        # With no main file to give the order, a macro may be defined after its first use.
        if _DEFINITION.search(source):
            loader.preload(name)
    return [
        one for name in readable for one in [*loader.read(name), Token("par", "\n", Location(name))]
    ]


def _typesetter(page: Page) -> Typesetter:
    typesetter = Typesetter(page)
    counters = Counters(typesetter)
    maths = MathsWriter(typesetter)
    equations = Equations(typesetter, maths, counters)
    typesetter.maths = {"inline": maths.inline, "display": equations.display}
    typesetter.notations |= each("ce cee ch chem", chemistry.formula)
    typesetter.notations["\\isotope"] = chemistry.isotope
    Structure(typesetter, counters)
    Tables(typesetter)
    Quantities(typesetter)
    return typesetter
