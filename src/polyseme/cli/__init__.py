"""The `polyseme` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from polyseme.cli import (
    data,
    disambiguate,
    evaluate,
    explain,
    lookup,
    reproduce_rst,
    reproduce_werdy,
    serve,
    tag,
    topics,
    train_ims,
)
from polyseme.errors import PolysemeError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
for command in (
    tag.tag,
    explain.explain,
    topics.topics,
    lookup.lookup,
    disambiguate.disambiguate,
    evaluate.evaluate,
    serve.serve,
    data.data,
    train_ims.train_ims,
):
    app.command()(command)
reproduce = typer.Typer(no_args_is_help=True, help="Run a paper's experiments and print its tables.")
for experiment in (reproduce_werdy.werdy, reproduce_rst.rst):
    reproduce.command()(experiment)
app.add_typer(reproduce, name="reproduce")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"polyseme {version('polyseme')}")
        raise typer.Exit


@app.callback()
def polyseme(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """WordNet 3.0 senses for English words, phrasal verbs and idioms."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tagger's own threads fill the cores
    gc.set_threshold(100_000, 50, 100)  # results hold no cycles, and searching them for some takes 4% of the time
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    try:
        app()
    except (PolysemeError, OSError) as error:
        from polyseme.formats.terminal import printable

        sys.exit(f"polyseme: {printable(str(error))}")
    finally:
        gc.freeze()  # or Python would spend half a second taking the caches apart as it exits
