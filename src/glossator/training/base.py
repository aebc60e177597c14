"""Where training starts: a Hugging Face encoder, or one of our own model folders."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
import transformers
from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers

from glossator.errors import InputError
from glossator.files import read_text
from glossator.models.encoding import WORD
from glossator.models.folder import ENCODER_CONFIG, MANIFEST, TOKENIZER
from glossator.training.learner import Learner
from glossator.training.recipe import Recipe

L = TypeVar("L", bound=Learner)


def own_folder(recipe: Recipe) -> Path | None:
    return Path(recipe.base) if (Path(recipe.base) / MANIFEST).exists() else None


def open_encoder(recipe: Recipe, special: Sequence[str] = ()) -> tuple[Any, Tokenizer]:
    """A model folder gives only the shape: its weights are loaded with those of its head."""
    torch.manual_seed(recipe.seed)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder = own_folder(recipe)
    body, tokenizer = _from_folder(folder, recipe.layers) if folder else _from_hub(recipe)
    tokenizer.add_special_tokens(list(special))
    if tokenizer.get_vocab_size() > body.get_input_embeddings().num_embeddings:
        body.resize_token_embeddings(tokenizer.get_vocab_size(), mean_resizing=False)
    if getattr(body, "pooler", None) is not None:
        body.pooler = None
    return body, tokenizer


def placed(network: L) -> L:
    if torch.cuda.is_available():
        return network.cuda()
    # On short sentences the CPU's fused attention is slower than the plain one.
    network.body.set_attn_implementation("eager")
    return network


def _from_folder(folder: Path, layers: int | None) -> tuple[Any, Tokenizer]:
    config = transformers.AutoConfig.for_model(**json.loads(read_text(folder / ENCODER_CONFIG)))
    _keep_layers(config, layers)
    body = transformers.AutoModel.from_config(config, dtype=torch.float32)
    return body, Tokenizer.from_file(str(folder / TOKENIZER))


def _from_hub(recipe: Recipe) -> tuple[Any, Tokenizer]:
    try:
        config = transformers.AutoConfig.from_pretrained(recipe.base)
        _keep_layers(config, recipe.layers)
        body = transformers.AutoModel.from_pretrained(
            recipe.base, config=config, dtype=torch.float32
        )
        return body, _tokenizer(recipe.base)
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).strip().splitlines()[0]
        raise InputError(f"cannot load the encoder {recipe.base}: {cause}") from error


def _tokenizer(base: str) -> Tokenizer:
    config = transformers.models.auto.tokenization_auto.get_tokenizer_config(base)
    tokenizer: Tokenizer
    if config.get("tokenizer_class") != "BertJapaneseTokenizer":
        tokenizer = transformers.AutoTokenizer.from_pretrained(base).backend_tokenizer
        return tokenizer
    # Its MeCab step gives no offsets and cannot be exported. Our own split into words
    # stands in for it, in front of the same word pieces.
    options: dict[str, Any] = {"do_lower_case": False, "tokenize_chinese_chars": False}
    tokenizer = transformers.BertTokenizer.from_pretrained(base, **options).backend_tokenizer
    words = pre_tokenizers.Split(Regex(WORD.pattern), "isolated")
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([words, pre_tokenizers.WhitespaceSplit()])
    tokenizer.normalizer = normalizers.NFKC()
    return tokenizer


def _keep_layers(config: Any, layers: int | None) -> None:
    if layers and layers < config.num_hidden_layers:
        config.num_hidden_layers = layers
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[:layers]
