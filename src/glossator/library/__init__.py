"""Many papers in one file: index them, search them and compare their notation."""

from glossator.library.api import Library
from glossator.library.results import Hit, Paper, Report

__all__ = ["Hit", "Library", "Paper", "Report"]
