"""`python -m training`: from the corpora to the shipped model. See docs/training.md."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from polyseme.analysis import MODEL
from polyseme.errors import PolysemeError, UnavailableError

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


def _file(help: str) -> Any:
    return typer.Option(help=help, metavar="FILE", exists=True, dir_okay=False)


def _folder(help: str) -> Any:
    return typer.Option(help=help, metavar="FOLDER", exists=True, file_okay=False)


@app.command()
def train(
    semcor: Annotated[Path, _folder("SemCor 3.0 as NLTK unpacks it.")],
    glosses: Annotated[Path, _file("The sense-tagged glosses, as JSON lines.")],
    ewt: Annotated[Path, _folder("Holds en_ewt-ud-train.conllu and en_ewt-ud-dev.conllu.")],
    teacher: Annotated[Path, _folder("Holds model.safetensors and tokenizer.json of roberta-large.")],
    student: Annotated[Path, _folder("Holds the same two files of all-MiniLM-L12-v2.")],
    text: Annotated[list[Path] | None, _file("Running text for the teacher to label. May be repeated.")] = None,
    tokens: Annotated[list[Path] | None, _file("The same, a sentence a line with words between spaces.")] = None,
    work: Annotated[Path, typer.Option(help="Where the teacher and the student are kept.")] = Path("build/training"),
    out: Annotated[Path, typer.Option(help="Where the model goes.", show_default="the package's own")] = MODEL,
    teacher_seconds: Annotated[float, typer.Option(help="How long the teacher learns.")] = 600,
    student_seconds: Annotated[float, typer.Option(help="How long the student learns.")] = 570,
    reuse_teacher: Annotated[bool, typer.Option("--reuse-teacher", help="Take the teacher from --work.")] = False,
    reuse_student: Annotated[bool, typer.Option("--reuse-student", help="Take the student from --work.")] = False,
) -> None:
    """Train a teacher, distil it into a student, slim and export the student, and refit the weights."""
    try:
        from training.recipe import Recipe, run
    except ModuleNotFoundError as error:
        raise UnavailableError(f'{error.name} is not installed; run `pip install -e ".[training]"`') from error

    run(
        Recipe(
            semcor, glosses, ewt, text or [], tokens or [], teacher, student, work, out,
            teacher_seconds, student_seconds, reuse_teacher, reuse_student,
        )
    )  # fmt: skip


def main() -> None:
    try:
        app(prog_name="python -m training")
    except (PolysemeError, OSError) as error:
        sys.exit(f"training: {error}")


if __name__ == "__main__":
    main()
