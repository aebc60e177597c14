"""Time `glossator predict` against the published method, on the same records in one run.

    python benchmarks/throughput.py RECORDS.jsonl [SENTENCES_FOR_THE_BASELINE]

Glossator is timed as a whole process, start-up included. The baseline is a network of
DeBERTa-v3-large's shape with random weights, which cost the same as trained ones. It reads a
sentence once for each maths span, in batches of like length, and its start-up is not counted.
Needs the [train] extra.
"""

import random
import subprocess
import sys
from pathlib import Path
from time import perf_counter

import transformers
from tokenizers import Tokenizer

from glossator.models.encoding import TARGET_TOKEN, Encoder
from glossator.models.folder import TOKENIZER, folders_by_language
from glossator.models.symbol_model import SymbolModel
from glossator.records import Record, read_records
from glossator.training.symbols.network import Network

REQUIRED_RATIO = 50


def published_network(tokenizer: Tokenizer) -> Network:
    tokenizer.add_special_tokens([TARGET_TOKEN])
    config = transformers.DebertaV2Config(
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=1024,
        intermediate_size=4096,
        num_attention_heads=16,
        num_hidden_layers=24,
        relative_attention=True,
        position_buckets=256,
        pos_att_type=["p2c", "c2p"],
        share_att_key=True,
        norm_rel_ebd="layer_norm",
        position_biased_input=False,
    )
    return Network(transformers.AutoModel.from_config(config), Encoder(tokenizer, "per-symbol"))


def time_published(records: list[Record]) -> float:
    folder = folders_by_language("symbols")[records[0].language]
    network = published_network(Tokenizer.from_file(str(folder / TOKENIZER)))
    start = perf_counter()
    SymbolModel(network.encoder, network.run).answer(records)
    return perf_counter() - start


def time_ours(path: Path) -> float:
    start = perf_counter()
    command = [sys.executable, "-m", "glossator", "predict", str(path)]
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - start


def main(path: Path, sample: int) -> int:
    records = read_records(path, labelled=False)
    chosen = random.Random(0).sample(records, min(sample, len(records)))
    ours = len(records) / time_ours(path)
    theirs = len(chosen) / time_published(chosen)
    print(f"glossator  {ours:.1f} sentences a second ({len(records)} sentences)")
    print(f"published  {theirs:.2f} sentences a second ({len(chosen)} sentences)")
    print(f"ratio      {ours / theirs:.0f} (at least {REQUIRED_RATIO} is required)")
    return 0 if ours >= REQUIRED_RATIO * theirs else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int([*sys.argv, 100][2])) if sys.argv[1:] else __doc__)
