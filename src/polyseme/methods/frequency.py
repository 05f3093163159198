"""The most frequent sense, by WordNet's counts."""

from collections.abc import Sequence

from polyseme.analysis.sentence import Sentence
from polyseme.lexicon.tables import tables
from polyseme.recognition.entry import Target

_TIE_BREAK = 1e-4  # less than one count over any number of candidates


def counts_of(target: Target) -> list[int]:
    return tables().count[target.senses].tolist()


class MostFrequent:
    """The usual baseline: a tie goes to the lower sense number."""

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        return [[count + _TIE_BREAK / place for place, count in enumerate(counts_of(target), 1)] for target in targets]


class Counts:
    """The Werdy paper's most frequent sense, which has no answer on a tie."""

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        return [counts_of(target) for target in targets]
