"""polyseme serve"""

from typing import Annotated

import typer
from typer import Option

from polyseme.cli import options


def serve(
    host: Annotated[str, Option(help="The address to listen on. The default serves this machine alone.")] = "127.0.0.1",
    port: Annotated[int, Option(help="0 picks a free one.")] = 8000,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name that clients call the server by.")
    ] = None,
    allow_origin: Annotated[list[str] | None, Option(metavar="URL", help="A site whose pages may call it.")] = None,
    max_body: Annotated[int, Option(help="Bytes in a request; a larger one gets 413.")] = 1_000_000,
    max_queue: Annotated[int, Option(help="Requests in hand at once; a further one gets 503.")] = 128,
    method: options.Method = "neural",
    min_confidence: options.MinConfidence = 0,
    pruning: options.Pruning = None,
    backoff: options.Backoff = None,
    coarse: options.Coarse = False,
    threads: options.Threads = None,
) -> None:
    """Run the HTTP service and the web reader."""
    from polyseme import server
    from polyseme.settings import Settings

    app = server.create_app(
        Settings(method, min_confidence, pruning, backoff, coarse=coarse, threads=threads),
        server.Access((host, *(allow_host or ())), tuple(allow_origin or ())),
        server.Limits(max_body, max_queue),
    )
    server.serve(app, host, port, lambda url: typer.echo(f"The reader is at {url} and the API at {url}docs", err=True))
