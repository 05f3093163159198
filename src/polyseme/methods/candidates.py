"""All the candidates of a sentence as arrays, for the methods that score them at once."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.sentence import Sentence
from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from polyseme.lexicon.glosses import content_entry
from polyseme.lexicon.tables import tables
from polyseme.recognition.entry import Target

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})


class Candidates:
    """The arrays run in parallel, target after target."""

    def __init__(self, targets: Sequence[Target]) -> None:
        sizes = [len(target.senses) for target in targets]
        self.bounds = [0, *accumulate(sizes)]
        self.senses = np.array([sense for target in targets for sense in target.senses], np.int32)
        self.rows = tables().row[self.senses]
        self.owners = np.arange(len(targets), dtype=np.int32).repeat(sizes)  # places in `targets`

    def by_target(self, scores: NDArray[Any]) -> list[list[float]]:
        flat = scores.tolist()
        return [flat[start:end] for start, end in pairwise(self.bounds)]


class Context(NamedTuple):
    """The sentence's content words, a row for each lemma, for the methods that walk from them through WordNet."""

    words: NDArray[np.intp]  # by sense
    senses: NDArray[np.int32]
    is_other: NDArray[np.bool_]  # [word, candidate]: a word says nothing about itself


def context_of(sentence: Sentence, targets: Sequence[Target], candidates: Candidates, parts: str = "nvar") -> Context:
    """The targets' senses, and those of the words that a benchmark leaves unmarked, in the given parts of speech."""
    wordnet = tables()
    lemmas = [wordnet.entry.item(target.senses[0]) // 4 for target in targets]
    words = {lemma: own.senses for lemma, own in zip(lemmas, targets, strict=True) if own.entries[0].pos in parts}
    inside = {word for target in targets for word in target.entries[0].words}
    for place, form in enumerate(sentence.forms):
        entry = content_entry(form) if place not in inside and sentence.upos[place] in _CONTENT else None
        if entry is not None and PARTS_OF_SPEECH[entry % 4] in parts:
            words.setdefault(entry // 4, list(range(*wordnet.entry_bounds[entry : entry + 2])))
    senses = np.array([sense for own in words.values() for sense in own], np.int32)
    is_other = np.array(list(words))[:, None] != np.array(lemmas)[candidates.owners]
    return Context(np.arange(len(words)).repeat(list(map(len, words.values()))), senses, is_other)
