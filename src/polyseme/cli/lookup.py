"""polyseme lookup"""

import json
from typing import Annotated

import typer
from typer import Argument, Option

from polyseme.errors import NotInWordNetError


def lookup(
    query: Annotated[list[str], Argument(help="A word or expression, a sense key, an NLTK name or a synset id.")],
    pos: Annotated[str | None, Option(help="n, v, a or r.")] = None,
    as_json: Annotated[bool, Option("--json", help="Write a JSON object a sense.")] = False,
) -> None:
    """Show WordNet's senses of a word or expression."""
    from polyseme import lexicon
    from polyseme.formats import dictionary

    senses = lexicon.lookup(" ".join(query), pos)
    if not senses:
        remedy = "check the spelling" + (", or leave out --pos" if pos else "")
        raise NotInWordNetError(f"WordNet 3.0 has no entry for {' '.join(query)!r}; {remedy}")
    for sense in senses:
        typer.echo(json.dumps(dictionary.record(sense)) if as_json else dictionary.render(sense))
