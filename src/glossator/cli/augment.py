from pathlib import Path
from typing import Annotated

import typer

from glossator.cli.streams import Output, Records, complain, emit, refuse_to_overwrite, text_of
from glossator.errors import InputError


def augment(
    records: Records,
    templates: Annotated[
        str,
        typer.Option(help="A bundled set (20, 100 or 600), or a file with one template a line."),
    ] = "600",
    seed: int = 0,
    output: Output = None,
) -> None:
    """Make labelled sentences by putting the records' symbols and definitions into templates."""
    from glossator.records import format_records, parse_records
    from glossator.training.symbols.augment import augment, load_templates
    from glossator.training.symbols.pairs import pairs_by_language

    refuse_to_overwrite(output, [records, Path(templates)])
    by_language = pairs_by_language(parse_records(text_of(records), records))
    if not by_language:
        raise InputError(f"{records} defines no symbol, so there is nothing to put in templates")
    made = []
    for language, pairs in by_language.items():
        chosen = load_templates(templates, language)
        sentences = list(augment(pairs, chosen, seed))
        if left := len(pairs) - sum(sentence.pairs for sentence in sentences):
            complain(f"warning: {left} pairs were left over: no template takes so few")
        made += [sentence.record for sentence in sentences]
    emit(format_records(made), output)
