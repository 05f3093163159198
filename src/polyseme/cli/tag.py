"""polyseme tag"""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from polyseme.cli import options
from polyseme.errors import InputError


def tag(
    files: Annotated[list[Path] | None, Argument(help="Standard input if there are none.", show_default=False)] = None,
    text: Annotated[str | None, Option("--text", "-t", help="Tag this text instead of files.")] = None,
    method: options.Method = "neural",
    format: Annotated[str | None, Option("--format", "-f", help="table (on a terminal), jsonl or conllu.")] = None,
    input_format: Annotated[str, Option(help="text, or tokens: a sentence a line, words between spaces.")] = "text",
    add: Annotated[list[str] | None, Option(help="More to write: alternatives.", show_default=False)] = None,
    min_confidence: options.MinConfidence = 0,
    pruning: options.Pruning = None,
    backoff: options.Backoff = None,
    entries: options.Entries = None,
    coarse: options.Coarse = False,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Find the words and expressions of English text, and their senses."""
    from polyseme.analysis.source import Source
    from polyseme.formats import tokens
    from polyseme.formats.files import STANDARD_INPUT, read_text
    from polyseme.formats.writers import writer
    from polyseme.settings import Settings
    from polyseme.tagger import Tagger

    if files and text is not None:
        raise InputError("both files and --text were given; give one or the other")
    if input_format not in ("text", "tokens"):
        raise InputError(f"unknown input format {input_format!r}; choose text or tokens")
    header, render, footer = writer(format or ("table" if sys.stdout.isatty() else "jsonl"), add or ())
    settings = Settings(method, min_confidence, pruning, backoff, entries, coarse, threads)
    read = tokens.read if input_format == "tokens" else Source
    sources = (
        read(read_text(path, encoding) if text is None else text, None if path == STANDARD_INPUT else str(path))
        for path in files or [STANDARD_INPUT]
    )
    typer.echo(header, nl=False)
    for document in Tagger(settings).tag_many(sources):
        typer.echo(render(document), nl=False)
    typer.echo(footer, nl=False)
