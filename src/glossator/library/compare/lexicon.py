"""The synonyms and translations of `lexicon.toml`, whose comments explain each part."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Lexicon(Struct, frozen=True):
    kinds: str
    vague: str
    definite: str
    indefinite: list[str]
    told_by_unit: str
    words: dict[str, list[str]]
    names: dict[str, list[str]]
    japanese: dict[str, str]


@cache
def lexicon() -> Lexicon:
    return msgspec.toml.decode(
        files(__package__).joinpath("lexicon.toml").read_bytes(), type=Lexicon
    )
