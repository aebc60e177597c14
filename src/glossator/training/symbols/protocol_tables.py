"""The protocol's runs as the paper's tables 3 and 4, in Markdown."""

from collections.abc import Sequence
from statistics import StatisticsError, correlation

from glossator.training.symbols.protocol import TEMPLATE_SETS, Run, Setting
from glossator.training.tables import spread, table

Runs = dict[Setting, Run]


def tables(finished: Sequence[Run]) -> str:
    runs = {run.setting: run for run in finished}
    return "\n".join((_by_templates(runs), _by_field(runs), _closeness(runs)))


def _by_templates(runs: Runs) -> str:
    splits = sorted({setting.split for setting in runs})
    rows = []
    for few in (True, False):
        plain = [runs[Setting(split, None, few)].overall.exact or 0 for split in splits]
        for templates in TEMPLATE_SETS:
            scores = [runs[Setting(split, templates, few)].overall for split in splits]
            gains = [(one.exact or 0) - base for one, base in zip(scores, plain, strict=True)]
            rows.append([
                "one a field" if few else "all",
                templates or "none",
                spread(one.exact for one in scores),
                spread(one.overlap for one in scores),
                spread(gains) if templates else "",
            ])  # fmt: skip
    title = f"Accuracy by number of templates, mean ± standard deviation of {len(splits)} splits"
    return _table(title, ["Training papers", "Templates", "Full", "Partial", "Gain, full"], rows)


def _by_field(runs: Runs) -> str:
    splits = sorted({setting.split for setting in runs if setting.without})
    rows = []
    for field in dict.fromkeys(setting.without for setting in runs if setting.without):
        columns = [(without, templates) for without in (field, None) for templates in (None, "600")]
        cells = (
            spread(
                runs[Setting(s, templates, False, without)].by_field[field].exact for s in splits
            )
            for without, templates in columns
        )
        rows.append([field, *cells])
    header = ["Field", "Left out", "Left out, templates", "Included", "Included, templates"]
    return _table(f"Full accuracy on each field, {len(splits)} splits", header, rows)


def _closeness(runs: Runs) -> str:
    """Does `glossator closeness` foretell the accuracy on a field that was left out?"""
    pairs = [
        (run.closeness[setting.without], run.by_field[setting.without].precision or 0)
        for setting, run in runs.items()
        if setting.without
    ]
    measured = [precision for _, precision in pairs]
    expected = [one.expected_exact or 0 for one, _ in pairs]
    familiar = [one.familiar_words or 0 for one, _ in pairs]
    errors = [a - b for a, b in zip(expected, measured, strict=True)]
    rows = [
        ["Expected less measured precision", spread(errors)],
        ["Correlation of expected and measured precision", _correlation(expected, measured)],
        ["Correlation of familiar words and measured precision", _correlation(familiar, measured)],
    ]
    return _table(f"Closeness, on {len(pairs)} runs with a field left out", ["Measure", ""], rows)


def _correlation(a: list[float], b: list[float]) -> str:
    try:
        return f"{correlation(a, b):.2f}"
    except StatisticsError:
        return "undefined"


def _table(title: str, header: list[str], rows: list[list[str]]) -> str:
    return f"{title}:\n\n{table(header, rows)}"
