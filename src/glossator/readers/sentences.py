"""Where sentences end, in English and Japanese text with maths."""

import re
from collections.abc import Iterator

from glossator.document import JAPANESE

INLINE, DISPLAY, CLOSED_DISPLAY = "\ue000", "\ue001", "\ue002"
"""One character stands for each piece of maths; a closed display ends in a full stop."""

_CLOSERS = "\"'”’)\\]」』）"
_END = re.compile(
    rf"(?P<japanese>[。．！？]|(?<=[{JAPANESE}])[.!?](?!\d))[{_CLOSERS}]*"
    rf"|(?P<english>[.!?])[{_CLOSERS}]*(?: ?\[[\d,– -]+\](?= [A-Z]))?(?= )"
    rf"|(?P<display>[{DISPLAY}{CLOSED_DISPLAY}])"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|cf|vs|viz|al|approx|ca|resp|w\.r\.t|eqn?s?|figs?|refs?|tabs?|secs?|sect"
    r"|chap|ch|app|nos?|vol|pp|dr|prof|mrs?|st|wt)|(?-i:(?:^|[ .(])[A-Z]\. ?[A-Z]))$",
    re.IGNORECASE,
)
_INITIAL = re.compile(r"(?:\b(?:by|and|of)|,) [A-Z]$")
_WHERE = re.compile(
    r"\s*[,，、]?\s*(?:(?:[Ww]here|[Ww]ith|[Ii]n which)\b|ここで|ここに|ただし|但し)"
)
_QUOTED = re.compile(r"「[^「」]{0,200}」|（[^（）]{0,200}）")
_NEW_SENTENCE = re.compile(rf" ?[\"“‘(\[]?[A-Z0-9{INLINE}{JAPANESE}]")


def split(text: str) -> Iterator[tuple[int, int]]:
    """The spans of the sentences. Together they cover the whole text."""
    # A full stop inside a Japanese quotation or bracket does not end the sentence around it.
    masked = _QUOTED.sub(lambda match: re.sub("[。．！？.!?]", "・", match[0]), text)
    start = 0
    for match in _END.finditer(masked):
        if _ends_sentence(masked, match):
            yield start, match.end()
            start = match.end()
    if start < len(text):
        yield start, len(text)


def continues_display(text: str) -> bool:
    """Whether text that follows a display equation is the rest of the same sentence."""
    return bool(_WHERE.match(text) or re.match(r"\s*(?:[a-z,;]|[とでをがにはの])", text))


def _ends_sentence(text: str, match: re.Match[str]) -> bool:
    before = text[max(0, match.start() - 12) : match.start()]
    after = text[match.end() : match.end() + 12]
    if match["japanese"]:
        return not (before[-1:].isdigit() and after[:1].isdigit())
    if before.rstrip().endswith((DISPLAY, CLOSED_DISPLAY)) or match["display"]:
        return _ends_after_display(match, after)
    if _ABBREVIATION.search(before) or _INITIAL.search(before):
        return False
    return bool(_NEW_SENTENCE.match(after))


def _ends_after_display(match: re.Match[str], after: str) -> bool:
    if continues_display(after):
        return False
    if match["display"] == DISPLAY:
        return bool(re.match(" ?[A-Z]", after))
    return bool(_NEW_SENTENCE.match(after))
