"""polyseme disambiguate"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from polyseme.cli import options
from polyseme.errors import InputError


def disambiguate(
    data: Annotated[Path | None, Argument(help="Raganato's XML; writes `id key` lines.", show_default=False)] = None,
    text: Annotated[str | None, Option("--text", "-t", help="A text; writes the mention at --span as JSON.")] = None,
    span: Annotated[tuple[int, int] | None, Option(metavar="START END", help="A place in --text.")] = None,
    method: options.Method = "neural",
    min_confidence: options.MinConfidence = 0,
    pruning: options.Pruning = None,
    backoff: options.Backoff = None,
    coarse: options.Coarse = False,
    threads: options.Threads = None,
) -> None:
    """Give the senses of marked words: a benchmark's, or one that you pick."""
    from polyseme.evaluation.all_words import answer
    from polyseme.formats import jsonl, raganato
    from polyseme.settings import Settings
    from polyseme.tagger import Tagger

    tagger = Tagger(Settings(method, min_confidence, pruning, backoff, coarse=coarse, threads=threads))
    if data and text is None and span is None:
        for id, found in answer(tagger, raganato.read(data)):
            typer.echo(f"{id} {found.sense.key}")
    elif text is not None and span and not data:
        mention = tagger.disambiguate(text, *span)
        typer.echo(jsonl.mention_json(mention, ["alternatives"]))
    else:
        raise InputError("nothing to disambiguate; give either an XML file, or --text with --span")
