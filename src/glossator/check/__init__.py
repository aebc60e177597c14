"""Faults in a paper's notation. Where there is doubt, the author is given the benefit."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from glossator.analysis import Analysis
from glossator.check.clashes import two_meanings
from glossator.check.findings import Finding, Report
from glossator.check.missing import undefined_or_late
from glossator.check.silence import Rule, rules_in_comments
from glossator.check.unused import unused
from glossator.check.usage import Usage
from glossator.document import Location, Notice

__all__ = ["check_notation", "report_on"]


def check_notation(analysis: Analysis) -> list[Finding]:
    """The findings, in the order of the paper."""
    usage = Usage(analysis)
    findings = [*undefined_or_late(usage), *two_meanings(usage), *unused(usage)]
    return sorted(findings, key=lambda finding: finding.location.sentence or 0)


def report_on(analysis: Analysis, paper: Path, rules: Sequence[Rule] = ()) -> Report:
    """The findings that nothing silences, with paths that start where `paper` does."""
    folder = _folder_of(paper, analysis)
    names = {one.location.file for one in analysis.document.sentences if one.location.line}
    names |= {analysis.source} if analysis.source.lower().endswith(".tex") else set()
    sources = [(name, folder / name) for name in sorted(names)] if folder else []
    rules = [*rules, *rules_in_comments(one for one in sources if one[1].is_file())]

    def opened(location: Location) -> Location:
        return replace(location, file=str(folder / location.file)) if folder else location

    found = check_notation(analysis)
    kept = tuple(
        replace(one, location=opened(one.location), related=one.related and opened(one.related))
        for one in found
        if not any(rule.silences(one) for rule in rules)
    )
    warnings = (*analysis.warnings, *_misspelt(rules, analysis))
    return Report(findings=kept, silenced=len(found) - len(kept), warnings=warnings)


def _folder_of(paper: Path, analysis: Analysis) -> Path | None:
    """Where the names of files start: a folder or an archive, or beside any other file."""
    if paper.is_file() and (paper.name == analysis.source or paper.suffix.lower() == ".json"):
        return paper.parent
    return paper if paper.exists() else None


def _misspelt(rules: Sequence[Rule], analysis: Analysis) -> Iterator[Notice]:
    names = {symbol.latex for symbol in analysis.symbols}
    for name in dict.fromkeys(rule.symbol for rule in rules):
        if name is not None and name not in names:
            yield Notice(f'cannot ignore "{name}": it is no symbol of the paper, and no kind')
