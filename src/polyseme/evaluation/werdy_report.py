"""The Werdy paper's experiments as tables."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby

from polyseme.evaluation.scoring import Score
from polyseme.evaluation.werdy import PUBLISHED, Experiments, Setting, has_ims, table_2, table_3
from polyseme.formats.terminal import BOLD, PLAIN, columns, styled
from polyseme.lexicon.verb_objects import repository

_Scorer = Callable[[Setting], Score]
_PAPER_LOST = {"frame": 16, "object": 11}
_ENTRIES = (
    "Entries: gold, as marked; overlapping, all that were found compete, as in the paper; likeliest, the default."
)


def _table(title: str, header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join([styled(title, BOLD), *columns([header, *rows], [PLAIN] * len(header), indent=0)])


def _yes(value: object) -> str:
    return "yes" if value else "no"


def _table_2(score: _Scorer) -> Iterator[list[str]]:
    for setting in table_2():
        own = score(setting)
        figures = [f"{figure:.2f}" for figure in (own.precision, own.recall, own.f1)]
        paper = str(PUBLISHED.get(setting, ""))
        yield [setting.method, setting.entries, _yes(setting.pruning), _yes(setting.backoff), *figures, paper]


def _table_3(score: _Scorer) -> Iterator[list[str]]:
    for (method, backoff, entries), steps in groupby(table_3(), lambda own: (own.method, own.backoff, own.entries)):
        yield [method, _yes(backoff), entries, *(f"{score(setting).f1:.2f}" for setting in steps)]


def _summary(experiments: Experiments) -> Iterator[str]:
    items, verbs = experiments.items, experiments.all_verbs
    yield f"SemEval-2007 task 7: {len(items)} of {len(verbs)} verbs head a clause (461 in the paper)."
    yield f"First sense on these: {experiments.first_sense().f1:.2f} F1."
    for name, own in (("these", items), ("all verbs", verbs)):
        missed = experiments.missed_entries(own)
        share = 100 - 100 * len(missed) / len(own)
        yield f"Gold entries recognised, of {name}: {share:.2f}%; missed: {', '.join(missed) or 'none'}."
    pairs = sum(map(len, repository().values()))
    yield f"Repository: {len(repository()):,} verb senses, {pairs:,} pairs (9,335 and 17,181 in the paper)."
    yield _ENTRIES
    if not has_ims():
        yield "The rows for ims are left out: train it first, with `polyseme train-ims FOLDER`."


def report() -> Iterator[str]:
    """The blocks of the report, each as soon as it is measured."""
    experiments = Experiments()
    score = cache(experiments.score)
    yield "\n".join(_summary(experiments))
    header = ["method", "entries", "pruning", "back-off", "precision", "recall", "F1", "paper's F1"]
    yield _table("Table 2: all settings", header, _table_2(score))
    header = ["method", "back-off", "entries", "no pruning", "+ frames", "+ objects"]
    yield _table("Table 3: F1, step by step", header, _table_3(score))
    rows = (
        [
            step,
            f"{removed} of {experiments.candidates()}",
            f"{lost} of {len(experiments.items)}",
            f"{_PAPER_LOST[step]} of 461",
        ]
        for step, (lost, removed) in experiments.pruning_losses().items()
    )
    yield _table(
        "What pruning removes, with gold entries", ["step", "senses", "right sense lost", "in the paper"], rows
    )
