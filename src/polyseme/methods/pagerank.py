"""Personalised PageRank (Agirre and Soroa 2009), word to word, with sense frequencies."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from polyseme.analysis.sentence import Sentence
from polyseme.lexicon.tables import tables
from polyseme.methods.candidates import Candidates, context_of
from polyseme.methods.gloss_graph import gloss_graph
from polyseme.methods.walks import Walks
from polyseme.recognition.entry import Target

DAMPING = 0.85
# Chosen on the development documents.
_LATER_STEPS = 0.3
_DEGREE_POWER = 0.75
_RANK_POWER = 0.7
_PRIOR_COUNT = 0.5


class PageRank:
    """A walk starts at each other word's senses, by their frequency. A sense scores what reaches it, times its count.

    The first three steps are exact. Later ones have all but forgotten their start, so the graph's stationary
    distribution stands for them, and no sentence has to touch the whole graph.
    """

    def __init__(self) -> None:
        graph = gloss_graph()
        self._degrees = np.maximum(np.diff(graph.indptr), 1).astype(np.float32)
        self._step = sparse.csr_array(sparse.diags_array(DAMPING / self._degrees) @ graph, dtype=np.float32)
        self._step_back = self._step.T.tocsr()

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        if not targets:
            return []
        wordnet, step, candidates = tables(), self._step, Candidates(targets)
        words, senses, is_other = context_of(sentence, targets, candidates)
        counts = wordnet.count[senses] + 1
        start = Walks(words, wordnet.row[senses], counts / np.bincount(words, counts)[words])
        # The last step is taken backwards from the candidates, which are far fewer than what it could reach.
        last = Walks.one_from_each(candidates.rows).onward(self._step_back)
        near, places = np.unique(last.rows, return_inverse=True)
        before_last = start.joined(start.onward(step)).one_step_on(self._step_back, near, len(is_other))
        before_last += start.at(near, len(is_other))
        bounds = last.starters.searchsorted(np.arange(len(candidates.rows) + 1))
        reached = (sparse.csr_array((last.weights, places, bounds), (len(bounds) - 1, len(near))) @ before_last).T
        # Averaging square roots lets several words that agree outweigh one that happens to be near.
        ranks = (np.sqrt(reached * is_other).sum(0) / np.maximum(is_other.sum(0), 1)) ** 2
        degrees = self._degrees[candidates.rows]
        ranks = (ranks + _LATER_STEPS * degrees / step.nnz) / degrees**_DEGREE_POWER
        scores = (wordnet.count[candidates.senses] + _PRIOR_COUNT) * ranks**_RANK_POWER
        return candidates.by_target(scores / np.bincount(candidates.owners, scores)[candidates.owners])
