"""Word documents (.docx), with tracked changes accepted."""

from glossator.readers.word.body import read_into

__all__ = ["read_into"]
