"""polyseme explain"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from polyseme.cli import options
from polyseme.errors import InputError


def explain(
    text: Annotated[list[str], Argument(help="A sentence or a few; - reads standard input.", show_default=False)],
    method: options.Method = "neural",
    pruning: options.Pruning = None,
    backoff: options.Backoff = None,
    entries: options.Entries = None,
    coarse: options.Coarse = False,
    as_json: Annotated[bool, Option("--json", help="Write the explanation as one JSON object.")] = False,
    svg: Annotated[
        Path | None, Option(metavar="FILE", help="With --method rst, draw the trees into this file.")
    ] = None,
) -> None:
    """Show why each verb got its sense: clause, entries, pruning and scores. With rst, the votes and trees too."""
    from polyseme import explanation
    from polyseme.formats import files, reasons
    from polyseme.settings import Settings
    from polyseme.tagger import Tagger

    settings = Settings(method, pruning=pruning, backoff=backoff, entries=entries, coarse=coarse)
    if svg and method != "rst":
        raise InputError(f"the method {method} has no trees to draw; add --method rst, or leave out --svg")
    written = files.read_text(files.STANDARD_INPUT) if text == ["-"] else " ".join(text)
    if not written.strip():
        raise InputError('there is no text to explain; give a sentence, as in polyseme explain "She plays chess."')
    found = explanation.explain(Tagger(settings), written)
    typer.echo(json.dumps(asdict(found)) if as_json else reasons.render(found))
    if svg:
        svg.write_text(reasons.svg(found), "utf-8")
