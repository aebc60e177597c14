from pathlib import Path
from typing import Annotated

import typer

from glossator.cli.streams import emit, refuse_to_overwrite
from glossator.progress import say


def setups(
    records: Annotated[Path, typer.Argument(help="Labelled cue records, to train and tune on.")],
    papers: Annotated[
        list[str], typer.Argument(help="Papers of the same field, for self-training.")
    ],
    test: Annotated[Path, typer.Option(metavar="FILE", help="Labelled cue records to test on.")],
    results: Annotated[
        Path, typer.Option(metavar="FILE", help="Keeps each finished run, so that a rerun resumes.")
    ],
    other_papers: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATTERN", help="Papers of other fields, as 'notes/*.md'. May be repeated."
        ),
    ] = None,
    base: Annotated[
        str, typer.Option(help="A Hugging Face encoder, or its folder.")
    ] = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    layers: Annotated[int | None, typer.Option(min=1, help="Keep its first layers only.")] = None,
    seeds: Annotated[int, typer.Option(min=1)] = 3,
    labelled: Annotated[
        int, typer.Option(min=5, help="How many windows each seed draws from the records.")
    ] = 106,
    unlabelled: Annotated[
        int, typer.Option(min=1, help="How many windows self-training is offered.")
    ] = 1353,
    epochs: Annotated[int, typer.Option(min=1, help="The most that tuning may choose.")] = 8,
    learning_rate: Annotated[float, typer.Option(min=1e-9, max=1)] = 1e-4,
    variant: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="One more form of self-training for the SVM, as soft+balance. May be repeated.",
        ),
    ] = None,
    fine_tune: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A form that the fine-tuned encoder runs too. May be repeated."
        ),
    ] = None,
    svm_only: Annotated[bool, typer.Option("--svm-only", help="Fine-tune nothing.")] = False,
) -> None:
    """Run the published set-ups for problems, before and after self-training."""
    from glossator.cli.train import require_extra
    from glossator.training.problems.setups.variants import parse_variant

    try:
        variants, tuned = ([*map(parse_variant, names or ())] for names in (variant, fine_tune))
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error
    if svm_only and tuned:
        raise typer.BadParameter("--svm-only leaves nothing for --fine-tune")
    if not other_papers and any(one.text not in (None, "same-field") for one in variants + tuned):
        raise typer.BadParameter("other-field and same-field-few need --other-papers")
    refuse_to_overwrite(results, [records, test, *papers])
    require_extra()
    from glossator.training.problems.setups.encoder import Encoder
    from glossator.training.problems.setups.experiment import Experiment
    from glossator.training.problems.setups.results import Results
    from glossator.training.problems.setups.tables import Tables
    from glossator.training.problems.setups.windows import read_windows
    from glossator.training.recipe import Stage

    encoder = Encoder(base, layers, Stage((), epochs, learning_rate, batch=8))
    kept = Results(results)
    windows = read_windows(records, test, papers, other_papers or [], unlabelled)
    if len(windows.train) < labelled:
        say(f"warning: {records} has only {len(windows.train)} problematic cues; all are used")
    experiment = Experiment(windows, min(labelled, len(windows.train)), kept)
    emit(Tables(experiment, encoder, seeds, variants, None if svm_only else tuned).markdown())
