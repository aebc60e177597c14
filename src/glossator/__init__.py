"""Glossator reads a scientific paper and quotes its symbols' meanings and its problems."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glossator.analysis import Analysis, Definition, Equation, Problem, Symbol
    from glossator.document import Document, Location
    from glossator.errors import InputError
    from glossator.library import Library
    from glossator.pipeline import read

__all__ = [
    "Analysis",
    "Definition",
    "Document",
    "Equation",
    "InputError",
    "Library",
    "Location",
    "Problem",
    "Symbol",
    "read",
]

_HOMES = {
    "read": "pipeline",
    "InputError": "errors",
    "Library": "library",
    "Document": "document",
    "Location": "document",
}


def __getattr__(name: str) -> Any:
    """Names are imported on first use, so that `import glossator` loads nothing heavy."""
    if name not in __all__:
        raise AttributeError(f"module 'glossator' has no attribute {name!r}")
    return getattr(import_module(f"glossator.{_HOMES.get(name, 'analysis')}"), name)
