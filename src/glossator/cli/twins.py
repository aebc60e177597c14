from typing import Annotated

import typer

from glossator.cli.streams import Models, emit_figures


def twins(
    papers: Annotated[list[str], typer.Argument(metavar="SOURCE PDF [SOURCE PDF]...")],
    models: Models = None,
) -> None:
    """Compare two forms of a paper: how many prose definitions of each does the other give?"""
    from glossator.evaluation.twins import compare_twins, total
    from glossator.pipeline import read

    if len(papers) % 2:
        raise typer.BadParameter("give the papers in pairs")
    analyses = (read(paper, models or ()) for paper in papers)
    forth, back = zip(*map(compare_twins, analyses, analyses), strict=True)
    emit_figures({"source_in_pdf": total(forth), "pdf_in_source": total(back)})
