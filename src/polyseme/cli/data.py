"""polyseme data"""

from typing import Annotated

import typer
from typer import Argument


def data(
    names: Annotated[list[str] | None, Argument(help="What to fetch now, or `all`.", show_default=False)] = None,
) -> None:
    """List the data that is downloaded on first need, or fetch it ahead."""
    from polyseme import downloads
    from polyseme.formats.terminal import BOLD, DIM, PLAIN, columns

    named = [downloads.resource(name) for name in names or () if name != "all"]
    shown = named if named and "all" not in (names or ()) else downloads.resources()
    for resource in shown if names else ():
        for file in resource.files:
            downloads.fetch(file)
    rows = [
        [own.name, "cached" if own.is_cached else "-", f"{own.size / 1e6:4.1f} MB", own.licence, own.description]
        for own in shown
    ]
    typer.echo("\n".join(columns(rows, [BOLD, PLAIN, DIM, DIM, PLAIN], indent=0)))
    typer.echo(f"\nCache: {downloads.cache_folder()}")
