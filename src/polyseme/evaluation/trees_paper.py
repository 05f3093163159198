"""The experiments of the Relevant Semantic Trees paper, on Senseval-2 and SemEval-2010 task 17."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.parser import parse_source
from polyseme.choice import Chooser
from polyseme.downloads import fetch, resource
from polyseme.errors import InputError, NotInWordNetError
from polyseme.evaluation.scoring import Score, score
from polyseme.formats import naf
from polyseme.lexicon import Sense
from polyseme.lexicon.tables import tables
from polyseme.methods.method import Method
from polyseme.methods.trees import AccumulatedValue, RelevantSemanticTrees
from polyseme.recognition.entries import given_entries, marked_words, marks_in, recognise
from polyseme.recognition.weighing import shipped_weights
from polyseme.settings import Settings

FREQUENCY, VOTE, NEURAL = "frequency alone", "the vote (rst)", "neural"
# Precision and recall as far as the paper's text gives them. Its Senseval-2 figure is a single one.
_PUBLISHED = {
    ("Senseval-2", VOTE): "60.9",
    ("SemEval-2010", VOTE): "52.7 / 51.5",
    ("SemEval-2010, nouns", VOTE): "54.4 / 53.7",
    ("SemEval-2010, verbs", VOTE): "49.4 / 45.4",
}


class Row(NamedTuple):
    """One system on one data set, with Polyseme's own entries, as the paper used its own, and with the file's."""

    experiment: int | None
    system: str
    found: Score
    given: Score
    published: str


class Table(NamedTuple):
    title: str
    rows: list[Row]


def sense_counts(version: str) -> NDArray[Any]:
    """A count for each sense, by WordNet 3.0 or, as in the paper, by the keys of 1.6 that still stand."""
    if version == "3.0":
        return tables().count
    if version != "1.6":
        raise InputError(f"there are no counts of WordNet {version!r}; choose 3.0 or 1.6")
    counts = np.zeros_like(tables().count)
    for count, key, _ in map(str.split, fetch("wordnet16-cntlist/cntlist").read_text("latin-1").splitlines()):
        with suppress(NotInWordNetError):
            counts[Sense.from_key(key).index] = int(count)
    return counts


def systems(counts: NDArray[Any]) -> dict[str, Chooser]:
    """Experiments 1 to 9 in order, and then the default method."""
    methods: dict[str, Method] = {
        **{
            f"sum + {weight:.0%} frequency": AccumulatedValue(frequency_weight=weight, counts=counts)
            for weight in (0, 0.5, 1)
        },
        FREQUENCY: AccumulatedValue((), counts=counts),
        **{
            f"{name} + frequency": AccumulatedValue([name], counts=counts)
            for name in ("domains", "sumo", "affect", "taxonomy")
        },
        VOTE: RelevantSemanticTrees(counts=counts),
    }
    usual, neural = (Chooser.of(Settings(name), shipped_weights()) for name in ("rst", "neural"))
    return {name: replace(usual, method=method) for name, method in methods.items()} | {NEURAL: neural}


class Trial:
    """The systems' answers on some texts, each parsed once. An item's answer is that of the entry that covers it."""

    def __init__(self, texts: Sequence[naf.Benchmark], choosers: dict[str, Chooser]) -> None:
        self.gold = {id: [synset.id] for text in texts for id, synset in text.gold.items()}
        self.answers: dict[tuple[str, bool], dict[str, list[str]]] = {
            (name, is_given): {} for name in choosers for is_given in (False, True)
        }
        for text in texts:
            self._run(text, choosers)

    def _run(self, text: naf.Benchmark, choosers: dict[str, Chooser]) -> None:
        source, ids = text.marked
        marks = source.marks or ()
        id_of = dict(zip(marks, ids, strict=True))
        for parse in parse_source(source):
            sentence = parse.sentence
            items = {id_of[mark]: set(marked_words(sentence, mark)) for mark in marks_in(sentence, marks)}
            for is_given, entries in ((False, recognise(sentence)), (True, given_entries(sentence, marks))):
                readings = shipped_weights().weigh(parse, entries)
                for name, chooser in choosers.items():
                    choices = chooser.choose(sentence, readings).choices
                    for id, words in items.items():
                        if covering := [own for own in choices if not words.isdisjoint(own.entry.words)]:
                            best = max(covering, key=lambda own: len(words.intersection(own.entry.words)))
                            self.answers[name, is_given][id] = [Sense(best.sense).synset.id]

    def table(self, title: str, experiments: dict[str, int | None], ids: Sequence[str], uncovered: int = 0) -> Table:
        """Score the named systems. Items that WordNet 3.0 does not cover count as unanswered."""
        rows = []
        for name, number in experiments.items():
            found, given = (
                score(self.answers[name, is_given], self.gold, ids)._replace(items=len(ids) + uncovered)
                for is_given in (False, True)
            )
            rows.append(Row(number, name, found, given, _PUBLISHED.get((title, name), "")))
        return Table(f"{title}: {len(ids) + uncovered:,} items", rows)


def read(name: str) -> list[naf.Benchmark]:
    """The texts of `senseval2` or `semeval2010-task17`."""
    return [naf.read(fetch(file)) for file in resource(name).files]


def run(counts: str = "3.0") -> Iterator[Table]:
    """The paper's tables, each as soon as it is ready."""
    choosers = systems(sense_counts(counts))
    senseval, semeval = read("senseval2"), read("semeval2010-task17")

    trial = Trial(senseval, choosers)
    numbered = {name: None if name == NEURAL else number for number, name in enumerate(choosers, 1)}
    yield trial.table("Senseval-2, d00", numbered, list(senseval[0].gold))
    numbered = {FREQUENCY: 10, VOTE: 11, NEURAL: None}
    yield trial.table("Senseval-2", numbered, list(trial.gold))
    uncovered = sum(text.uncovered for text in senseval)
    yield trial.table("Senseval-2, with the items outside WordNet 3.0", numbered, list(trial.gold), uncovered)

    trial = Trial(semeval, {name: choosers[name] for name in numbered})
    for part, endings in (("", ("n", "v")), (", nouns", "n"), (", verbs", "v")):
        ids = [id for id, (synset,) in trial.gold.items() if synset.endswith(endings)]
        yield trial.table(f"SemEval-2010{part}", dict.fromkeys(numbered), ids)
