"""The paper's tables 7 and 8, and what each form of self-training gains, in Markdown."""

from collections.abc import Iterator, Sequence

from glossator.progress import say
from glossator.training.problems.setups.design import PER_POSITION, SETUPS, SHARED, Model, Setup
from glossator.training.problems.setups.encoder import Encoder
from glossator.training.problems.setups.experiment import Experiment, Score
from glossator.training.problems.setups.linear import NGRAMS
from glossator.training.problems.setups.variants import COMPARED, PUBLISHED, Variant
from glossator.training.tables import spread, table

_MEASURES = "before", "cue", "after", "every sentence", "all three"
_EVERY, _ALL_THREE = 3, 4
_COMPARED_ON = (SHARED, _EVERY), (PER_POSITION, _EVERY), (PER_POSITION, _ALL_THREE)


class Tables:
    """Each figure is worked out when a table needs it."""

    def __init__(
        self,
        experiment: Experiment,
        encoder: Encoder,
        seeds: int,
        variants: Sequence[Variant],
        fine_tuned: Sequence[Variant] | None,
    ) -> None:
        """The SVM runs `variants` besides the usual ones. With None, nothing is fine-tuned."""
        self._experiment, self._encoder, self._seeds = experiment, encoder, range(seeds)
        self._models: dict[str, Model] = {"SVM": encoder.svm}
        self._variants = {"SVM": [*COMPARED, *variants, *(fine_tuned or ())]}
        if fine_tuned is not None:
            self._models["Fine-tuned"] = encoder
            self._variants["Fine-tuned"] = [PUBLISHED, *fine_tuned]
        self._done: dict[tuple[str, Setup, Variant | None], list[Score]] = {}

    def markdown(self) -> str:
        return "\n".join((
            self._about(),
            "Table 7, before self-training:\n",
            self._accuracy({"N-gram SVM": NGRAMS} | self._models, None),
            self._baseline(),
            "Table 8, after self-training as published:\n",
            self._accuracy(self._models, PUBLISHED),
            "Forms of self-training with label set C, and their gain over none on the same seed:\n",
            self._gains(),
        ))  # fmt: skip

    def _about(self) -> str:
        windows = self._experiment.windows
        return (
            f"Accuracy in per cent, mean ± standard deviation of {len(self._seeds)} seeds. "
            f"Encoder: {self._encoder.name}.\n"
            f"Windows: {len(windows.test)} test, {self._experiment.labelled} labelled, and "
            f"{len(windows.same_field)} unlabelled of the same field and "
            f"{len(windows.other_field)} of others.\n"
        )

    def _accuracy(self, models: dict[str, Model], variant: Variant | None) -> str:
        rows = []
        for setup in SETUPS:
            columns = [self._scores(None, setup, None)]
            columns += [self._scores(model, setup, variant) for model in models.values()]
            for at in (_EVERY, _ALL_THREE) if setup.shared else range(len(_MEASURES)):
                cells = [spread(one.accuracy[at] for one in scores) for scores in columns]
                epochs = [_epochs(columns[-1], setup, at)] if "Fine-tuned" in models else []
                rows.append([_name(setup), _MEASURES[at], *cells, *epochs])
        heads = ["Set-up", "Sentences", "Majority", *models, "Epochs"]
        return table(heads[: len(rows[0])], rows)

    def _baseline(self) -> str:
        everything = self._experiment._replace(labelled=len(self._experiment.windows.train))
        accuracy = everything.score(NGRAMS, PER_POSITION, None, 0).accuracy
        return (
            f"With all {everything.labelled} labelled windows, the n-gram SVM "
            f"({_name(PER_POSITION)}) gets {100 * accuracy[_EVERY]:.1f} on every sentence "
            f"and {100 * accuracy[_ALL_THREE]:.1f} on all three.\n"
        )

    def _gains(self) -> str:
        rows = [["Majority", "", "", *self._with_gains(None, None)]]
        for name, model in self._models.items():
            rows.append([name, "none", "0", *self._with_gains(model, None)])
            for variant in dict.fromkeys(self._variants[name]):
                if offered := len(self._experiment.windows.chosen(variant.text)):
                    rows.append(
                        [name, variant.name, str(offered), *self._with_gains(model, variant)]
                    )
        measures = (f"{_name(setup)}: {_MEASURES[at]}" for setup, at in _COMPARED_ON)
        heads = [head for measure in measures for head in (measure, "Gain")]
        return table(["Model", "Self-training", "Windows", *heads], rows)

    def _with_gains(self, model: Model | None, variant: Variant | None) -> Iterator[str]:
        for setup, at in _COMPARED_ON:
            after, before = (
                [score.accuracy[at] for score in self._scores(model, setup, one)]
                for one in (variant, None)
            )
            yield spread(after)
            yield (
                spread((a - b for a, b in zip(after, before, strict=True)), "+") if variant else ""
            )

    def _scores(self, model: Model | None, setup: Setup, variant: Variant | None) -> list[Score]:
        key = model.name if model else "", setup, variant
        if key not in self._done:
            if model is self._encoder:
                form = variant.name if variant else "none"
                say(f"Fine-tuning {_name(setup)}; self-training: {form}")
            self._done[key] = [
                self._experiment.score(model, setup, variant, s) for s in self._seeds
            ]
        return self._done[key]


def _name(setup: Setup) -> str:
    return f"{'shared' if setup.shared else 'per position'}, {setup.labels}"


def _epochs(scores: Sequence[Score], setup: Setup, measure: int) -> str:
    """Seed by seed, in the row that measures one classifier."""
    at = measure - _EVERY if setup.shared else measure
    return ", ".join(str(one.epochs[at] or 0) for one in scores if at < len(one.epochs))
