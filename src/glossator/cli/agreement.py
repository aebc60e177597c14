from glossator.cli.streams import Models, Papers, emit_figures


def agreement(papers: Papers, models: Models = None) -> None:
    """Compare the prose definitions with each paper's own nomenclature. Needs no labels."""
    from glossator.evaluation.agreement import compare_with_nomenclatures
    from glossator.pipeline import read

    emit_figures(compare_with_nomenclatures({paper: read(paper, models or ()) for paper in papers}))
