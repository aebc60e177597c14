"""Findings that the author has seen and accepts."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from glossator.check.findings import Finding, Kind
from glossator.document import strip_dollars
from glossator.files import read_text
from glossator.notation import canonical

_COMMENT = re.compile(r"(?:(?<!\\)%|<!--)\s*glossator:\s*ignore\b(.*?)(?:-->.*)?$")
_BETWEEN_RULES = re.compile(r",(?![^{]*\})")


class Rule(NamedTuple):
    """Each field that is set must match."""

    kind: str | None = None
    symbol: str | None = None
    line: tuple[str, int] | None = None

    def silences(self, finding: Finding) -> bool:
        return (
            self.kind in (None, finding.kind)
            and self.symbol in (None, finding.symbol)
            and self.line in (None, (finding.location.file, finding.location.line))
        )


def parse_rules(text: str) -> list[Rule]:
    """`SYMBOL`, `KIND` or `KIND:SYMBOL`, with commas between."""
    return [_rule(part.strip()) for part in _BETWEEN_RULES.split(text) if part.strip()]


def _rule(text: str) -> Rule:
    kind, _, rest = (part.strip() for part in text.partition(":"))
    if kind in get_args(Kind):
        return Rule(kind, canonical(strip_dollars(rest)) if rest else None)
    return Rule(symbol=canonical(strip_dollars(text)))


def rules_in_file(path: Path) -> list[Rule]:
    lines = read_text(path).split("\n")
    return [rule for line in lines for rule in parse_rules(re.sub(r"(?<!\\)#.*", "", line))]


def rules_in_comments(sources: Iterable[tuple[str, Path]]) -> Iterator[Rule]:
    """With rules, a comment holds for the whole paper; without, for its own line."""
    for name, path in sources:
        for number, line in enumerate(read_text(path).split("\n"), 1):
            if comment := _COMMENT.search(line):
                yield from parse_rules(comment[1]) or [Rule(line=(name, number))]
