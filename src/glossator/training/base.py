"""Where training starts: a Hugging Face encoder, or one of our own model folders."""

import json
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer

from glossator.errors import InputError
from glossator.files import read_text
from glossator.models.encoding import TARGET_TOKEN, Encoder
from glossator.models.folder import ENCODER_CONFIG, GRAPH, MANIFEST, TOKENIZER, read_manifest
from glossator.training.export import load_weights
from glossator.training.network import Network
from glossator.training.recipe import Recipe


def open_base(recipe: Recipe) -> Network:
    torch.manual_seed(recipe.seed)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    ours = (Path(recipe.base) / MANIFEST).exists()
    network = _from_folder(recipe) if ours else _from_hub(recipe)
    if torch.cuda.is_available():
        return network.cuda()
    # On short sentences the CPU's fused attention is slower than the plain one.
    network.body.set_attn_implementation("eager")
    return network


def _from_folder(recipe: Recipe) -> Network:
    """Only the int8 graph is kept, so its weights are dequantised."""
    folder = Path(recipe.base)
    config = transformers.AutoConfig.for_model(**json.loads(read_text(folder / ENCODER_CONFIG)))
    _keep_layers(config, recipe.layers)
    body = _without_pooler(transformers.AutoModel.from_config(config, dtype=torch.float32))
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    network = Network(body, Encoder(tokenizer, read_manifest(folder).method))
    load_weights(network, folder / GRAPH)
    return network


def _from_hub(recipe: Recipe) -> Network:
    try:
        config = transformers.AutoConfig.from_pretrained(recipe.base)
        _keep_layers(config, recipe.layers)
        body = transformers.AutoModel.from_pretrained(
            recipe.base, config=config, dtype=torch.float32
        )
        tokenizer = _tokenizer(recipe.base)
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).strip().splitlines()[0]
        raise InputError(f"cannot load the encoder {recipe.base}: {cause}") from error
    if recipe.method == "per-symbol":
        tokenizer.add_special_tokens([TARGET_TOKEN])
    if tokenizer.get_vocab_size() > body.get_input_embeddings().num_embeddings:
        body.resize_token_embeddings(tokenizer.get_vocab_size(), mean_resizing=False)
    return Network(_without_pooler(body), Encoder(tokenizer, recipe.method))


def _tokenizer(base: str) -> Tokenizer:
    config = transformers.models.auto.tokenization_auto.get_tokenizer_config(base)
    if config.get("tokenizer_class") == "BertJapaneseTokenizer":
        # Its MeCab step gives no offsets and cannot be exported. Our own split into words
        # stands in for it, in front of the same word pieces.
        options: dict[str, Any] = {"do_lower_case": False, "tokenize_chinese_chars": False}
        loaded = transformers.BertTokenizer.from_pretrained(base, **options)
    else:
        loaded = transformers.AutoTokenizer.from_pretrained(base)
    tokenizer: Tokenizer = loaded.backend_tokenizer
    return tokenizer


def _keep_layers(config: Any, layers: int | None) -> None:
    if layers and layers < config.num_hidden_layers:
        config.num_hidden_layers = layers
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[:layers]


def _without_pooler(body: Any) -> Any:
    if getattr(body, "pooler", None) is not None:
        body.pooler = None
    return body
