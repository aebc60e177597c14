import pytest
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]


def tiny_tokenizer(kind, texts):
    tokenizer = Tokenizer(
        {
            "WordPiece": models.WordPiece(unk_token="[UNK]"),
            "BPE": models.BPE(),
            "Unigram": models.Unigram(),
        }[kind]
    )
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = (
        pre_tokenizers.Whitespace() if kind == "WordPiece" else pre_tokenizers.Metaspace()
    )
    options = {"unk_token": "[UNK]"} if kind == "Unigram" else {}
    trainer = getattr(trainers, f"{kind.replace('BPE', 'Bpe')}Trainer")(
        special_tokens=SPECIAL, **options
    )
    tokenizer.train_from_iterator([*texts, *["zebra quagga okapi"] * 9], trainer)
    wrapping = [(name, tokenizer.token_to_id(name)) for name in SPECIAL[2:]]
    tokenizer.post_processor = processors.TemplateProcessing(
        "[CLS] $A [SEP]", special_tokens=wrapping
    )
    return tokenizer


def _tiny_encoder(folder, config, texts, kind="WordPiece", **options):
    import torch
    import transformers

    tokenizer = tiny_tokenizer(kind, texts)
    sizes = {
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_attention_heads": 2,
        "num_hidden_layers": 2,
    }
    torch.manual_seed(0)
    config = config(vocab_size=tokenizer.get_vocab_size(), **sizes, **options)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return folder


@pytest.fixture
def tiny_encoder():
    """Makes an encoder's folder with random weights, and a tokenizer for the given texts."""
    return _tiny_encoder
