"""Degree centrality (Navigli and Lapata 2010) in the graph of short paths between a sentence's senses."""

from collections.abc import Sequence

import numpy as np

from polyseme.analysis.sentence import Sentence
from polyseme.lexicon.glosses import relations
from polyseme.lexicon.tables import tables
from polyseme.methods.candidates import Candidates, context_of
from polyseme.methods.method import NO_ANSWER
from polyseme.methods.walks import Walks
from polyseme.recognition.entry import Target

DEPTH = 2


class Degree:
    """A sense scores the number of its links that start a path to a sense of another noun or verb.

    The walks from the other words to each neighbour are counted, and those that arrive there from the sense itself
    are taken away.
    """

    def __init__(self, depth: int = DEPTH) -> None:
        self._graph, self._depth = relations(), depth

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        if not targets:
            return []
        graph, candidates = self._graph, Candidates(targets)
        words, senses, is_other = context_of(sentence, targets, candidates, "nv")
        latest = walks = Walks(words, tables().row[senses], np.ones(len(senses), np.float32))
        shorter = np.zeros((len(candidates.rows), len(is_other)))
        for _ in range(self._depth - 1):
            shorter += latest.at(candidates.rows, len(is_other))
            latest = latest.onward(graph)
            walks = walks.joined(latest)
        owners, neighbours, _ = Walks.one_from_each(candidates.rows).onward(graph)
        leads_on = ((walks.at(neighbours, len(is_other)) > shorter[owners]) & is_other.T[owners]).any(1)
        degrees = np.bincount(owners, leads_on, len(candidates.rows))
        return candidates.by_target(np.where(degrees > 0, degrees, NO_ANSWER))
