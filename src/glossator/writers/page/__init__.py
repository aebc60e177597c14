"""The reading view: a paper and its glossary in one HTML file that needs no network."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import PurePath

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from msgspec.structs import replace

from glossator.analysis import Analysis, Problem, Symbol
from glossator.corrections.file import FORMAT_VERSION
from glossator.document import language_of
from glossator.notation import text_to_unicode, to_unicode
from glossator.symbols.meanings import same_meaning
from glossator.writers.page import outline
from glossator.writers.page.formulas import Formulas
from glossator.writers.page.mathml import to_mathml
from glossator.writers.page.sentences import Sentences, phrase
from glossator.writers.places import Places
from glossator.writers.safe import printable

_STYLES = ("paper.css", "panel.css", "print.css")
_SCRIPTS = ("dom.js", "meanings.js", "card.js", "panel.js", "corrections.js", "editor.js")

_TEMPLATES = Environment(
    loader=PackageLoader(__name__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)
_TEMPLATES.filters |= {
    "phrase": phrase,
    "mathml": lambda latex: Markup(to_mathml(latex)),
    "plain": text_to_unicode,
    "unicode": to_unicode,
    "language": language_of,
}


def render(analysis: Analysis) -> str:
    formulas = Formulas(analysis)
    places = Places(analysis.document)
    style, script = _joined(_STYLES), _joined(_SCRIPTS)
    return _TEMPLATES.get_template("page.html").render(
        analysis=analysis,
        document=analysis.document,
        outline=outline,
        ranks=outline.heading_ranks(analysis.document),
        formulas=formulas,
        sentences=Sentences(analysis, formulas),
        place_name=lambda at: places.name(replace(at, file=PurePath(at.file).name)),
        meaning_numbers=_meaning_numbers,
        problems_in=_problems_by_sentence(analysis),
        corrections=_corrections(analysis),
        style=style,
        script=script,
        policy=_policy(style, script),
    )


def _joined(names: tuple[str, ...]) -> Markup:
    return Markup("".join((files(__name__) / "assets" / name).read_text("utf-8") for name in names))


def _policy(style: str, script: str) -> str:
    """Only the page's own style and script may run, and nothing may be loaded or sent."""
    hashes = [b64encode(sha256(text.encode()).digest()).decode() for text in (style, script)]
    return (
        "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; "
        "base-uri 'none'; form-action 'none'".format(*hashes)
    )


def _meaning_numbers(symbol: Symbol) -> list[int]:
    """For each row, the first that has the same meaning."""
    texts = [definition.text for definition in symbol.definitions]
    return [[same_meaning(text, other) for other in texts].index(True) for text in texts]


def _problems_by_sentence(analysis: Analysis) -> dict[int | None, list[tuple[int, Problem]]]:
    found: dict[int | None, list[tuple[int, Problem]]] = {}
    for number, problem in enumerate(analysis.problems):
        found.setdefault(problem.location.sentence, []).append((number, problem))
    return found


def _corrections(analysis: Analysis) -> dict[str, object]:
    """What the script needs to write a corrections file that keeps the entries applied so far."""
    return {
        "version": FORMAT_VERSION,
        "applied": msgspec.to_builtins(analysis.corrections),
        "file": f"{PurePath(analysis.source).stem}.corrections.toml",
        "page": sha256(msgspec.json.encode(analysis)).hexdigest(),
    }
