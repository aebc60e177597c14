"""The running text of a paper, which is where problems are looked for."""

import re

from glossator.document import Document, Sentence, language_of

_PROSE = frozenset({"abstract", "paragraph", "item"})
_OPENING = re.compile(
    r"(?i)abstract|introduction|motivation|problem statement"
    "|はじめに|まえがき|序論|緒言|緒論|概要|要旨"
)
_IN_ABSTRACT, _IN_INTRODUCTION, _ELSEWHERE = 1.0, 0.6, 0.15


def prose_of(document: Document) -> list[Sentence]:
    return [
        sentence
        for block in document.blocks
        if block.kind in _PROSE
        for sentence in document.sentences[block.start : block.end]
    ]


def translated(document: Document) -> set[int]:
    """The sentences of an abstract in a second language, which only repeats the first."""
    abstracts = [
        (language_of(" ".join(one.text for one in document.sentences[b.start : b.end])), b)
        for b in document.blocks
        if b.kind == "abstract"
    ]
    if all(language != document.language for language, _ in abstracts):
        return set()
    others = (block for language, block in abstracts if language != document.language)
    return {number for block in others for number in range(block.start, block.end)}


def prominence_of(document: Document) -> list[float]:
    """For each sentence, how likely its part of the paper is to state the central problem."""
    weights = [_ELSEWHERE] * len(document.sentences)
    weight, level, introduced = _IN_ABSTRACT, None, False
    for block in document.blocks:
        if block.kind == "heading" and (level is None or block.level <= level):
            opens = bool(_OPENING.search(document.sentences[block.start].text))
            # A thesis introduces each chapter too.
            weight = _IN_INTRODUCTION if opens and not introduced else _ELSEWHERE
            introduced |= level is not None and not opens
            level = block.level if opens else None
        own = _IN_ABSTRACT if block.kind == "abstract" else weight
        weights[block.start : block.end] = [own] * (block.end - block.start)
    return weights
