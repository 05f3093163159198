"""polyseme train-ims"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument


def train_ims(
    semcor: Annotated[Path, Argument(help="The folder that `nltk.download('semcor')` unpacks.", show_default=False)],
) -> None:
    """Train the method ims on SemCor, into the cache. It takes a few minutes."""
    from rich.console import Console
    from rich.progress import track

    from polyseme.evaluation.ims_training import train_on_semcor

    console = Console(stderr=True)
    path = train_on_semcor(semcor, lambda items, stage: track(items, stage, console=console))
    typer.echo(f"Wrote {path} ({path.stat().st_size / 1e6:.0f} MB). Use it with --method ims.")
