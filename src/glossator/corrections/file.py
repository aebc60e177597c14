"""The corrections file: TOML, with one `[[correction]]` table an entry."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from glossator.analysis import Correction
from glossator.document import Location, strip_dollars
from glossator.errors import InputError
from glossator.files import read_text
from glossator.notation import canonical

FORMAT_VERSION = 1

_HEADER = re.compile(r"""\s*\[\[\s*["']?correction["']?\s*\]\]""")
_BACKSLASH = "write LaTeX between single quotes, as in '\\beta'"


class _Fault(Exception):
    """A message, and the key at fault."""


def read_corrections(path: Path) -> dict[Correction, Location]:
    """The entries in order, each with its line. A fault is an `InputError` that names the line."""
    lines = read_text(path).split("\n")
    tables = _tables(lines, path)
    starts = [at for at, line in enumerate(lines) if _HEADER.match(line)]
    if len(starts) != len(tables):  # They were written inline.
        starts = [_line_of("correction", lines) - 1] * len(tables)
    entries: dict[Correction, Location] = {}
    for table, start, end in zip(tables, starts, [*starts[1:], None], strict=False):
        try:
            entries.setdefault(_entry(table), Location(str(path), start + 1))
        except _Fault as fault:
            message, key = fault.args
            line = start + _line_of(key, lines[start:end])
            raise InputError(f"{path}:{line}: {message}") from fault
    return entries


def _tables(lines: list[str], path: Path) -> list[dict[str, Any]]:
    try:
        fields = tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r" \(at (?:line (\d+))?.*\)$", str(error))
        line = int(place[1]) if place and place[1] else len(lines)
        hint = f"; {_BACKSLASH}" if re.search("(?i)escape|hex", str(error)) else ""
        raise InputError(f"{path}:{line}: {str(error).split(' (at ')[0]}{hint}") from error
    version, tables = fields.pop("format_version", FORMAT_VERSION), fields.pop("correction", [])
    if not isinstance(version, int):
        key, message = "format_version", "`format_version` is a whole number"
    elif version > FORMAT_VERSION:
        key, message = "format_version", f"format {version}: upgrade Glossator to read this file"
    elif fields or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        key, message = next(iter(fields), "correction"), "each entry starts with [[correction]]"
    else:
        return tables
    raise InputError(f"{path}:{_line_of(key, lines)}: {message}")


def _line_of(key: str, lines: list[str]) -> int:
    sets = re.compile(rf"""[\s\["']*{re.escape(key)}["']?\s*[=\]]""")
    return next((number for number, line in enumerate(lines, 1) if sets.match(line)), 1)


def _entry(table: dict[str, Any]) -> Correction:
    if type(table.get("value")) in (int, float):
        table["value"] = str(table["value"])
    for key, value in table.items():
        _check_key(key, value)
    entry = msgspec.convert(table, Correction)
    _check_sense(entry)
    if entry.symbol is None:
        return entry
    if not (name := canonical(strip_dollars(entry.symbol.strip()))):
        raise _Fault("`symbol` names no symbol", "symbol")
    return replace(entry, symbol=name)


def _check_key(key: str, value: object) -> None:
    if key not in Correction.__struct_fields__:
        raise _Fault(f"`{key}` is none of {', '.join(Correction.__struct_fields__)}", key)
    if key == "reject":
        if not isinstance(value, bool):
            raise _Fault("`reject` is true or false, without quotes", key)
    elif not isinstance(value, str):
        raise _Fault(f"`{key}` is text between quotes", key)
    elif not value.strip() and key not in ("unit", "value"):
        raise _Fault(f"`{key}` is empty", key)
    # Between double quotes, TOML reads "\beta" and "\theta" as a backspace and a tab.
    elif key == "symbol" and re.search("[\b\t\n\f\r]", value):
        raise _Fault(_BACKSLASH, key)


def _check_sense(entry: Correction) -> None:
    changes = any(field is not None for field in (entry.text, entry.unit, entry.value))
    if (entry.symbol is None) == (entry.problem is None):
        raise _Fault("an entry has either `symbol` or `problem`", "problem")
    if entry.reject and changes:
        raise _Fault("an entry that rejects has no `text`, `unit` or `value`", "reject")
    if entry.symbol and not (entry.reject or changes):
        raise _Fault("give `text`, `unit`, `value` or `reject = true`", "correction")
    if entry.problem and (entry.was or entry.unit or entry.value):
        raise _Fault("a problem has no `was`, `unit` or `value`", "problem")
    if entry.problem and not (entry.reject or entry.text or entry.sentence):
        raise _Fault("give `text`, `reject = true`, or the `sentence` to add it from", "problem")
