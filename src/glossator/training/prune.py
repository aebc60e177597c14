"""A smaller vocabulary. Most of a small encoder's weight is words that papers never use."""

import json
from collections.abc import Iterable
from typing import Any

import torch
from tokenizers import Tokenizer


def prune_vocabulary(
    body: Any, tokenizer: Tokenizer, seen: Iterable[int], size: int, japanese: bool
) -> Tokenizer:
    """Keep the tokens seen in training and all that spell them, then the commonest up to `size`."""
    spec = json.loads(tokenizer.to_str())
    vocabulary = tokenizer.get_vocab()
    texts = {id_: tokenizer.decode([id_]).strip().removeprefix("##") for id_ in vocabulary.values()}
    usable = [id_ for id_, text in sorted(texts.items()) if _in_scripts(text, japanese)]
    keep = {*seen, *(token["id"] for token in spec["added_tokens"])}
    keep |= {id_ for id_ in usable if len(texts[id_]) <= 1 and not texts[id_].startswith("\ufffd")}
    keep |= {id_ for token, id_ in vocabulary.items() if len(token) == 1 and ord(token) < 0x180}
    # SentencePiece's lone space is dropped from our windows, and so is never seen.
    keep |= {id_ for token, id_ in vocabulary.items() if token == "▁"}
    # Vocabularies list their tokens from the commonest down.
    keep.update([id_ for id_ in usable if id_ not in keep][: max(0, size - len(keep))])
    if spec["model"]["type"] == "BPE":
        keep = _with_parts(keep, spec["model"]["merges"], vocabulary)
    new_ids = {old: new for new, old in enumerate(sorted(keep))}
    _keep_rows(body, new_ids)
    return Tokenizer.from_str(json.dumps(_renumbered(spec, new_ids)))


def _in_scripts(text: str, japanese: bool) -> bool:
    def wanted(code: int) -> bool:
        western = code < 0x100 or 0x370 <= code < 0x400 or 0x2000 <= code < 0x2300
        return western or (japanese and (0x3000 <= code < 0x3100 or 0xFF00 <= code < 0xFFF0))

    kanji = japanese and len(text.encode("shift_jis", "ignore")) == 2 * len(text)
    return all(wanted(ord(c)) or (kanji and "\u4e00" <= c <= "\u9fff") for c in text)


def _with_parts(keep: set[int], merges: list[list[str]], vocabulary: dict[str, int]) -> set[int]:
    """A merged token can only be reached through the tokens that it is merged from."""
    parts: dict[int, list[int]] = {}
    for left, right in merges:
        parts.setdefault(vocabulary[left + right], []).extend((vocabulary[left], vocabulary[right]))
    keep, waiting = set(keep), list(keep)
    while waiting:
        missing = set(parts.get(waiting.pop(), ())) - keep
        keep |= missing
        waiting += missing
    return keep


def _renumbered(spec: dict[str, Any], new_ids: dict[int, int]) -> dict[str, Any]:
    model = spec["model"]
    if model["type"] == "Unigram":
        model["vocab"] = [entry for id_, entry in enumerate(model["vocab"]) if id_ in new_ids]
        model["unk_id"] = new_ids[model["unk_id"]]
    else:
        model["vocab"] = {t: new_ids[id_] for t, id_ in model["vocab"].items() if id_ in new_ids}
    if model["type"] == "BPE":
        kept = model["vocab"].keys()
        model["merges"] = [[a, b] for a, b in model["merges"] if kept >= {a, b, a + b}]
    for token in spec["added_tokens"]:
        token["id"] = new_ids[token["id"]]
    _renumber_wrapping(spec["post_processor"] or {}, new_ids)
    return spec


def _renumber_wrapping(processor: dict[str, Any], new_ids: dict[int, int]) -> None:
    for token in processor.get("special_tokens", {}).values():
        token["ids"] = [new_ids[id_] for id_ in token["ids"]]
    for name in processor.keys() & {"cls", "sep"}:
        processor[name][1] = new_ids[processor[name][1]]
    for inner in processor.get("processors", ()):
        _renumber_wrapping(inner, new_ids)


def _keep_rows(body: Any, new_ids: dict[int, int]) -> None:
    rows = body.get_input_embeddings().weight[list(new_ids)]
    body.set_input_embeddings(torch.nn.Embedding.from_pretrained(rows.detach()))
    body.config.vocab_size = len(new_ids)
    for name, id_ in body.config.to_dict().items():
        if name.endswith("_token_id") and id_ in new_ids:
            setattr(body.config, name, new_ids[id_])
