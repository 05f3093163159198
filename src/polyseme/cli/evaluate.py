"""polyseme evaluate"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from polyseme.cli import options

if TYPE_CHECKING:
    from polyseme.evaluation.scoring import Score


def evaluate(
    data: Annotated[Path | None, Argument(help="Raganato's XML. By default, his ALL set.", show_default=False)] = None,
    gold: Annotated[Path | None, Option(help="The gold key. By default, NAME.gold.key.txt beside the XML.")] = None,
    answers: Annotated[Path | None, Option(help="Score this file of `id key` lines instead of a method.")] = None,
    method: options.Method = "neural",
    min_confidence: options.MinConfidence = 0,
    pruning: options.Pruning = None,
    backoff: options.Backoff = None,
    coarse: options.Coarse = False,
    threads: options.Threads = None,
) -> None:
    """Score a method: precision, recall and F1 by data set and part of speech."""
    from polyseme.evaluation import all_words
    from polyseme.formats import raganato
    from polyseme.settings import Settings
    from polyseme.tagger import Tagger

    tagger = Tagger(Settings(method, min_confidence, pruning, backoff, coarse=coarse, threads=threads))
    data = data or all_words.raganato_all()[0]
    texts = list(raganato.read(data))
    keys = raganato.read_key(gold or all_words.key_beside(data))
    if answers:
        given = raganato.read_key(answers)
    else:
        given = {id: [mention.sense.key] for id, mention in all_words.answer(tagger, texts)}
    _show(all_words.breakdown(given, keys))


def _show(scores: Mapping[tuple[str, str], "Score"]) -> None:
    from polyseme.formats.terminal import PLAIN, columns, printable

    rows = [["data set", "part", " items", "precision", "recall", "   F1"]]
    for (data_set, part), score in scores.items():
        figures = [f"{score.items:6d}", f"{score.precision:9.1f}", f"{score.recall:6.1f}", f"{score.f1:5.1f}"]
        rows.append([printable(data_set), part, *figures])
    typer.echo("\n".join(columns(rows, [PLAIN] * 6, indent=0)))
