"""polyseme reproduce rst"""

from typing import Annotated

import typer
from typer import Option


def rst(
    counts: Annotated[
        str, Option(help="Whose sense counts give frequency: WordNet 3.0, or 1.6 as in the paper.")
    ] = "3.0",
) -> None:
    """Relevant Semantic Trees: experiments 1 to 11 on Senseval-2, and SemEval-2010."""
    from polyseme.evaluation import trees_paper
    from polyseme.formats.terminal import BOLD, DIM, PLAIN, columns, styled

    for table in trees_paper.run(counts):
        rows = [["no.", "system".ljust(20), "entries found", "entries given", "paper"]]
        for row in table.rows:
            figures = [f"{own.precision:4.1f} / {own.recall:4.1f}" for own in (row.found, row.given)]
            rows.append([str(row.experiment or ""), row.system, *figures, row.published])
        typer.echo("\n".join([styled(table.title, BOLD), *columns(rows, [DIM, PLAIN, PLAIN, PLAIN, DIM]), ""]))
    typer.echo(
        "Precision / recall. Found: Polyseme recognises the lemmas and parts of speech, as the paper's system did."
    )
    typer.echo("Given: the file's lemma in the gold part of speech. The paper's other figures are not known.")
