from glossator.cli.streams import Models, Papers, emit_figures


def closeness(papers: Papers, models: Models = None) -> None:
    """Say how near some papers are to the training data, and what accuracy to expect."""
    from glossator.evaluation.closeness import closeness_of_papers

    emit_figures(closeness_of_papers(papers, models or ()))
