"""A paper's text stays text."""

import re

# Control characters, and the marks that reverse the direction of what follows.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line that cannot move the cursor or change the terminal."""
    return _CONTROL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def printable_json(text: str) -> str:
    """One line of JSON with the same value, and those characters as escapes."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
