"""Web pages, as saved from arXiv and journals."""

from glossator.readers.html.page import read_fragment, read_into

__all__ = ["read_fragment", "read_into"]
