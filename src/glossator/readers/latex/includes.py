"""Which file an `\\input` means, and which files a main file reaches."""

import posixpath
import re
from collections.abc import Container, Iterable, Mapping

from msgspec import Struct

from glossator.errors import InputError
from glossator.files import decode

INPUTS = "input include subfile subfileinclude includestandalone loadglsentries InputIfFileExists"
IMPORTS = "import subimport inputfrom subinputfrom includefrom subincludefrom"
GLOSSARY = "GlsXtrLoadResources"
PACKAGES = "usepackage RequirePackage"
CLASSES = "documentclass documentstyle LoadClass"

_COMMENT = re.compile(r"(\\.)|%.*")
_REQUEST = re.compile(
    rf"\\({'|'.join(f'{INPUTS} {IMPORTS} {PACKAGES} {CLASSES}'.split())})(?![A-Za-z@])\*?\s*"
    r"(?:\[[^\]]{0,2000}\]\s*)?(?:\{([^{}]*)\}(?:\{([^{}]*)\})?|([^\s{}]+))"
)
_DOCUMENT = re.compile(r"\\begin\s*\{document\}")


def candidates(name: str, command: str, folders: Iterable[str]) -> list[str]:
    """Where to look, in order. A path that leaves the project starts with `../` or `/`."""
    name = name.strip().strip('"')
    if command in PACKAGES.split():
        suffixes = [".sty"]
    elif command in CLASSES.split():
        suffixes = [".cls", ".sty"]
    elif command == GLOSSARY:
        suffixes = [".bib", ""]
    else:
        suffixes = [".tex", ""]
    paths = (posixpath.join(folder, name + suffix) for folder in folders for suffix in suffixes)
    return [posixpath.normpath(path) for path in paths]


def glossary_files(options: str) -> list[str]:
    """The databases that bib2gls is given as `src={a,b}`."""
    match = re.search(r"\bsrc\s*=\s*(?:\{([^{}]*)\}|([^,\]]*))", options)
    return (match[1] or match[2] or "").split(",") if match else []


def is_outside(path: str) -> bool:
    return bool(re.match(r"\.\./|/|~/|[A-Za-z]:", path))


def find(paths: Iterable[str], files: Container[str]) -> str | None:
    return next((path for path in paths if not is_outside(path) and path in files), None)


class Outline(Struct):
    """What a glance at a file shows, with no macro expanded."""

    size: int
    is_main: bool
    requests: list[tuple[str, str]]
    """Each command that loads a file, with the name that it gives."""


class Survey:
    """Outlines of a project's files, each made once."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._outlines: dict[str, Outline] = {}

    def outline(self, name: str) -> Outline:
        if name not in self._outlines:
            try:
                source = decode(self._files[name], name)
            except InputError:
                source = ""  # The reader names the cause if the paper needs this file.
            self._outlines[name] = _outline(_COMMENT.sub(r"\1", source))
        return self._outlines[name]

    def reach(self, main: str) -> list[str]:
        """`main` and every file that it names, directly or not."""
        reached = {main: None}
        waiting = [main]
        while waiting:
            name = waiting.pop()
            folders = [posixpath.dirname(main), posixpath.dirname(name), ""]
            for command, wanted in self.outline(name).requests:
                found = find(candidates(wanted, command, folders), self._files)
                if found and found not in reached:
                    reached[found] = None
                    waiting.append(found)
        return list(reached)

    def computes_names(self, name: str) -> bool:
        """Whether a file loads another by a name that only its macros can give."""
        return any(re.search(r"[\\#]", wanted) for _, wanted in self.outline(name).requests)


def _outline(source: str) -> Outline:
    requests: list[tuple[str, str]] = []
    for command, first, second, bare in _REQUEST.findall(source):
        if command in IMPORTS.split():
            requests.append((command, posixpath.join(first, second)))
        elif command in PACKAGES.split():
            requests += [(command, name) for name in first.split(",")]
        else:
            requests.append((command, first or bare))
    for options in re.findall(rf"\\{GLOSSARY}\s*\[([^\]]{{0,2000}})", source):
        requests += [(GLOSSARY, name) for name in glossary_files(options)]
    classes = [name for command, name in requests if command.startswith("document")]
    is_main = bool(_DOCUMENT.search(source) or classes) and "standalone" not in classes
    return Outline(len(source), is_main, requests)
