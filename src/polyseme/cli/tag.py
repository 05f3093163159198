"""polyseme tag"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from polyseme.cli import options

SOME_SET_ASIDE = 3

Output = Annotated[Path | None, Option("--output", "-o", help="Write this file. A stopped job resumes when run again.")]
Format = Annotated[
    str | None,
    Option("--format", "-f", help="table (on a terminal), jsonl, csv, conllu, html or parquet; else by --output."),
]
Add = Annotated[
    list[str] | None,
    Option(help="More to write: alternatives, tokens, clauses, supersense, dictionary, labels, ili, or full."),
]
InputFormat = Annotated[
    str | None,
    Option(help="text, jsonl, csv, parquet, conllu, or tokens (a sentence a line); else by each file's name."),
]


def tag(
    files: options.Files = None,
    text: Annotated[str | None, Option("--text", "-t", help="Tag this text instead of files.")] = None,
    method: options.Method = "neural",
    output: Output = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace earlier output.")] = False,
    format: Format = None,
    add: Add = None,
    input_format: InputFormat = None,
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = None,
    encoding: options.Encoding = None,
    min_confidence: options.MinConfidence = 0,
    pruning: options.Pruning = None,
    backoff: options.Backoff = None,
    entries: options.Entries = None,
    coarse: options.Coarse = False,
    threads: options.Threads = None,
    workers: Annotated[int | None, Option(help="Processes or Ray actors. By default one a core, beyond four.")] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Run on Ray: auto, HOST:PORT or local.")] = None,
    progress: Annotated[bool, Option(help="Show a bar if standard error is a terminal.")] = True,
) -> None:
    """Find the words and expressions of English text, and their senses.

    The exit status is 3 if bad records were set aside.
    """
    from polyseme.corpus.inputs import Inputs
    from polyseme.corpus.job import Job, run_here
    from polyseme.corpus.records import Columns
    from polyseme.settings import Settings

    inputs = Inputs(files or (), text, input_format, Columns(text_column, id_column), encoding)
    settings = Settings(method, min_confidence, pruning, backoff, entries, coarse, threads)
    job = Job(inputs, settings, output, format, add or (), overwrite, workers, progress)
    if ray:
        from polyseme.integrations.ray import run_all
    if job.run(partial(run_all, ray) if ray else run_here):
        raise typer.Exit(SOME_SET_ASIDE)
