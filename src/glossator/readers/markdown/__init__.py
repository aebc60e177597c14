"""Markdown as GitHub, pandoc, Marker, Nougat and Mathpix write it."""

from glossator.readers.markdown.blocks import read_into

__all__ = ["read_into"]
