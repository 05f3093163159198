"""polyseme reproduce werdy"""

import typer


def werdy() -> None:
    """The Werdy paper's Tables 2 and 3, on the verbs of SemEval-2007 task 7."""
    from polyseme.evaluation.werdy_report import report

    for block in report():
        typer.echo(block + "\n")
