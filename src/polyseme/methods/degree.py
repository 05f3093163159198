"""Degree centrality (Navigli and Lapata 2010) in the graph of short paths between a sentence's senses."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from polyseme.analysis.sentence import Sentence
from polyseme.lexicon.glosses import relations
from polyseme.lexicon.tables import tables
from polyseme.methods.candidates import Candidates, context_of
from polyseme.methods.method import NO_ANSWER
from polyseme.recognition.entry import Target

DEPTH = 2


class Degree:
    """A sense scores the number of its links that start a path to a sense of another noun or verb.

    No path is listed. Products of sparse matrices count the walks from the other words to each neighbour, and those
    that arrive there from the sense itself are taken away.
    """

    def __init__(self, depth: int = DEPTH) -> None:
        self._graph, self._depth = relations(), depth

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        if not targets:
            return []
        graph, candidates = self._graph, Candidates(targets)
        senses, bounds, is_other = context_of(sentence, targets, candidates, "nv")
        shape = (len(bounds) - 1, graph.shape[0])
        walks = sparse.csr_array((np.ones(len(senses), np.float32), tables().row[senses], bounds), shape)
        shorter = sparse.csr_array(shape, dtype=np.float32)
        for _ in range(self._depth - 1):
            shorter = shorter + walks
            walks = walks @ graph
        links = graph[candidates.rows]
        owners = np.arange(len(candidates.rows)).repeat(np.diff(links.indptr))
        arriving = (shorter + walks)[:, links.indices].toarray() - shorter[:, candidates.rows].toarray()[:, owners]
        leads_on = ((arriving > 0) & is_other[:, owners]).any(0)
        degrees = np.bincount(owners, leads_on, len(candidates.rows))
        return candidates.by_target(np.where(degrees > 0, degrees, NO_ANSWER))
