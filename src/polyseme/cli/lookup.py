"""polyseme lookup"""

from typing import Annotated

import typer
from typer import Argument, Option

_QUERY = "A word or expression, play-1, a sense key, an NLTK name, a synset id, or a concept such as domains:music."


def lookup(
    query: Annotated[list[str], Argument(help=_QUERY)],
    pos: Annotated[str | None, Option(help="n, v, a or r.")] = None,
    verbs: Annotated[bool, Option("--verbs", help="List the verb senses that take the noun as object.")] = False,
    links: Annotated[bool, Option("--links", help="Add each sense's domains, affect, SUMO terms and ILI.")] = False,
    coarse: Annotated[bool, Option("--coarse", help="Add each sense's cluster of near senses.")] = False,
    whole: Annotated[bool, Option("--all", help="Do not cut long lists.")] = False,
    as_json: Annotated[bool, Option("--json", help="Write a JSON object a sense.")] = False,
) -> None:
    """Show WordNet's senses of a word or expression, or a concept with its parents, children and senses."""
    from polyseme.formats.lookups import Lookup

    for block in Lookup(verbs, links, coarse, whole, as_json).answer(" ".join(query), pos):
        typer.echo(block)
