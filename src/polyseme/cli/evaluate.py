"""polyseme evaluate"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from polyseme.cli import options
from polyseme.errors import InputError

if TYPE_CHECKING:
    from polyseme.evaluation.scoring import Score
    from polyseme.tagger import Tagger


def evaluate(
    data: Annotated[Path | None, Argument(help="Raganato's XML. By default, the ALL set.", show_default=False)] = None,
    gold: Annotated[Path | None, Option(help="The gold key. By default, NAME.gold.key.txt beside the XML.")] = None,
    answers: Annotated[Path | None, Option(help="Score this file of `id key` lines instead of a method.")] = None,
    semcor: Annotated[Path | None, Option(help="Score raw text end to end, on this SemCor's held-out part.")] = None,
    treebank: Annotated[Path | None, Option(help="Score tags and trees on this CoNLL-U file instead.")] = None,
    method: options.Method = "neural",
    min_confidence: options.MinConfidence = 0,
    pruning: options.Pruning = None,
    backoff: options.Backoff = None,
    coarse: options.Coarse = False,
    threads: options.Threads = None,
) -> None:
    """Score a method: precision, recall and F1 by data set and part of speech."""
    from polyseme.settings import Settings
    from polyseme.tagger import Tagger

    tagger = Tagger(Settings(method, min_confidence, pruning, backoff, coarse=coarse, threads=threads))
    if sum(map(bool, (data or gold or answers, semcor, treebank))) > 1:
        raise InputError("several test sets were given; give Raganato's files, --semcor or --treebank")
    if semcor:
        from polyseme.evaluation.end_to_end import score_semcor

        _show({("semcor, raw text", "all"): score_semcor(tagger, semcor)})
    elif treebank:
        from polyseme.evaluation.treebank import score_treebank

        typer.echo("UPOS {:.1f}  UAS {:.1f}  LAS {:.1f}".format(*score_treebank(tagger, treebank)))
    else:
        _all_words(tagger, data, gold, answers)


def _all_words(tagger: "Tagger", data: Path | None, gold: Path | None, answers: Path | None) -> None:
    from polyseme.evaluation import all_words
    from polyseme.evaluation.calibration import calibration_error
    from polyseme.formats import raganato

    data = data or all_words.raganato_all()[0]
    texts = list(raganato.read(data))
    keys = raganato.read_key(gold or all_words.key_beside(data))
    if answers:
        _show(all_words.breakdown(raganato.read_key(answers), keys))
        return
    mentions = dict(all_words.answer(tagger, texts))
    _show(all_words.breakdown({id: [mention.sense.key] for id, mention in mentions.items()}, keys))
    typer.echo(f"\nExpected calibration error: {calibration_error(all_words.confidences(mentions, keys)):.3f}")


def _show(scores: Mapping[tuple[str, str], "Score"]) -> None:
    from polyseme.formats.terminal import PLAIN, columns, printable

    rows = [["data set", "part", " items", "precision", "recall", "   F1"]]
    for (data_set, part), score in scores.items():
        figures = [f"{score.items:6d}", f"{score.precision:9.1f}", f"{score.recall:6.1f}", f"{score.f1:5.1f}"]
        rows.append([printable(data_set), part, *figures])
    typer.echo("\n".join(columns(rows, [PLAIN] * 6, indent=0)))
