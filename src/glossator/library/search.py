"""The best findings for a query. The index is in rank order, so only its first rows are read."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from sqlite3 import Connection
from typing import get_args

from msgspec import Raw, msgpack, structs

from glossator.library import query, store, terms
from glossator.library.entries import STEPS, Entry, unpack
from glossator.library.query import all_of, any_of
from glossator.library.results import By, Hit

_CANDIDATES = 1000
_FEW_WORDS, _LONGEST_QUERY = 6, 1000
_NOT_TEXT = re.compile("[\x00-\x1f\ud800-\udfff]")


def search(db: Connection, text: str, by: By | None, limit: int) -> list[Hit]:
    text = _NOT_TEXT.sub(" ", text[:_LONGEST_QUERY]).strip()
    ways: tuple[By, ...] = (by,) if by else get_args(By)
    found = {way: _matches(db, text, way, limit) for way in ways}
    complete = any(found.values())
    if not complete:
        found = _partial_matches(db, text, ways, limit)
    return list(_hits(db, _share(found, limit), complete))


def _matches(db: Connection, text: str, way: By, limit: int) -> list[int]:
    if way == "meaning":
        return _first(db, all_of(query.as_meaning(text)), limit)
    if way == "problem":
        around = _first(db, all_of(query.as_words(terms.CONTEXT, text)), limit)
        # The content is a part of the sentence, so it need not be tried where that fails.
        within = around and _first(db, all_of(query.as_words(terms.CONTENT, text)), limit)
        return list(dict.fromkeys(within + around))
    many = max(limit, _CANDIDATES)
    if way == "unit":
        keys = _first(db, query.as_unit(text), many)
    else:
        keys = _first(db, query.as_symbol(text), many)
        keys = keys or _first(db, query.as_near_symbol(text), many)
    # No word was asked for, so the score counts before the length of the wording.
    return sorted(keys, key=lambda key: store.split_key(key)[0] % STEPS)[:limit]


def _partial_matches(
    db: Connection, text: str, ways: tuple[By, ...], limit: int
) -> dict[By, list[int]]:
    fields: dict[By, str] = {"meaning": terms.MEANING, "problem": terms.CONTEXT}
    return {
        way: _with_most(db, query.as_words(fields[way], text), limit)
        for way in ways
        if way in fields
    }


def _with_most(db: Connection, words: list[str], limit: int) -> list[int]:
    """Without the words that nothing has, or else one more. Half of the words must remain."""
    counts = {word: len(_first(db, word, _CANDIDATES)) for word in words}
    known = [word for word in words if counts[word]]
    if len(words) > len(known) >= len(words) / 2 and (keys := _first(db, all_of(known), limit)):
        return keys
    if not len(words) / 2 <= len(known) - 1 <= _FEW_WORDS:
        return []
    rests = ([word for word in known if word != left_out] for left_out in known)
    # Without a rare word to lead it, each try would walk long lists.
    rare = {word for word in known if counts[word] < _CANDIDATES}
    quick = (rest for rest in rests if len(rest) == 1 or rare.intersection(rest))
    return _first(db, any_of([all_of(rest) for rest in quick]), limit)


def _first(db: Connection, expression: str, count: int) -> list[int]:
    if not expression:
        return []
    sql = "SELECT rowid FROM terms WHERE terms MATCH ? ORDER BY rowid LIMIT ?"
    return [key for (key,) in db.execute(sql, (expression, count))]


def _share(found: dict[By, list[int]], limit: int) -> dict[int, By]:
    """The ways take turns to fill the limit, so that definitions cannot crowd out problems."""
    turns = (key for turn in zip_longest(*found.values()) for key in turn if key is not None)
    chosen = set(list(dict.fromkeys(turns))[:limit])
    ways: dict[int, By] = {}
    for way, keys in found.items():
        ways |= {key: way for key in keys if key in chosen and key not in ways}
    return ways


def _hits(db: Connection, ways: dict[int, By], complete: bool) -> Iterator[Hit]:
    keys: dict[int, list[int]] = {}
    for key in ways:
        keys.setdefault(store.split_key(key)[1], []).append(key)
    hits = {}
    for number, paper in store.describe(db, keys).items():
        [data] = db.execute("SELECT entries FROM contents WHERE paper = ?", (number,)).fetchone()
        entries = unpack(data, list[Raw])
        for key in keys[number]:
            finding = msgpack.decode(entries[store.split_key(key)[2]], type=Entry).finding
            hits[key] = Hit(
                **structs.asdict(finding),
                paper=paper.name, title=paper.title, path=paper.path,
                by=ways[key], complete=complete,
            )  # fmt: skip
    return map(hits.__getitem__, ways)
