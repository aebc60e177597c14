"""Where sentences end, in English and Japanese text with maths."""

import re
from collections.abc import Iterator

from glossator.document import JAPANESE

INLINE, DISPLAY, CLOSED_DISPLAY = "\ue000", "\ue001", "\ue002"
"""One character stands for each piece of maths; a closed display ends in a full stop."""

_CLOSERS = "\"'”’)\\]」』）"
_END = re.compile(
    rf"(?P<japanese>[。．！？]+|(?<=[{JAPANESE}])[.!?](?!\d))[{_CLOSERS}]*"
    rf"|(?P<english>[.!?])[{_CLOSERS}]*(?: ?\[[\d,– -]+\](?= [A-Z]))?(?= )"
    rf"|(?P<display>[{DISPLAY}{CLOSED_DISPLAY}])"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|cf|vs|viz|al|approx|ca|resp|w\.r\.t|eqn?s?|figs?|refs?|tabs?|secs?|sect"
    r"|chap|ch|app|nos?|vol|pp|dr|prof|mrs?|st|wt)|(?-i:(?:^|[ .(])[A-Z]\. ?[A-Z]))$",
    re.IGNORECASE,
)
_INITIAL = re.compile(r"(?:^|[A-Za-z.,] |\()[A-Z]$")
_NAME = re.compile(r" [A-Z](?:[^\W\d]|\.)")
_LEADS_ON = re.compile(r"\b(?:e\.g|i\.e|cf|vs|viz)$")
# After an abbreviation or a single capital, only a word that is no name shows a new sentence.
_OPENER = re.compile(
    r" (?:The|This|These|That|There|Then|Thus|Therefore|Hence|However|Here|It|Its|In|If|We|For"
    r"|As|At|An?|All|Each|Both|When|Since|Note|To|On|With|Let|They|Figure|Table)\b(?!\.)"
)
_NUMBERING = re.compile(r"\s*\d{1,2}")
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
        is_numbering = start == 0 and _NUMBERING.fullmatch(masked, 0, match.start())
        if not is_numbering and _ends_sentence(masked, match):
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
        is_ellipsis = match["japanese"].startswith("．．")
        return not (is_ellipsis or (before[-1:].isdigit() and after[:1].isdigit()))
    if before.rstrip().endswith((DISPLAY, CLOSED_DISPLAY)) or match["display"]:
        return _ends_after_display(match, after)
    if _ABBREVIATION.search(before) or (_INITIAL.search(before) and _NAME.match(after)):
        return bool(_OPENER.match(after)) and not _LEADS_ON.search(before)
    return bool(_NEW_SENTENCE.match(after))


def _ends_after_display(match: re.Match[str], after: str) -> bool:
    if continues_display(after):
        return False
    if match["display"] == DISPLAY:
        return bool(re.match(" ?[A-Z]", after))
    return bool(_NEW_SENTENCE.match(after))
