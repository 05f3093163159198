"""Simplified extended Lesk: the overlap of the sentence with the glosses of a sense and of its neighbours."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import sparse

from polyseme.analysis.sentence import Sentence
from polyseme.lexicon.glosses import content_lemmas, gloss_entries, relations
from polyseme.lexicon.tables import tables
from polyseme.methods.candidates import Candidates
from polyseme.methods.method import NO_ANSWER
from polyseme.recognition.entry import Target


@cache
def _extended_glosses() -> sparse.csr_array:
    """How often each lemma occurs in the glosses of each synset and its neighbours."""
    rows, entries = gloss_entries()
    shape = (len(tables().offset), len(tables().lemmas))
    own = sparse.coo_array((np.ones(len(rows), np.float32), (rows, entries // 4)), shape).tocsr()
    return own + relations() @ own


class Lesk:
    """Every pair of a word in the sentence and the same lemma in a gloss counts one."""

    def __init__(self) -> None:
        self._glosses = _extended_glosses()

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        glosses, context, candidates = self._glosses, content_lemmas(sentence.forms), Candidates(targets)
        uses = np.zeros(glosses.shape[1], np.uint8)
        np.add.at(uses, list(context.values()), 1)
        # The matrix is read by hand: SciPy takes longer to check a short sentence's slice than this takes in all.
        starts, ends = glosses.indptr[candidates.rows], glosses.indptr[candidates.rows + 1]
        sizes = ends - starts
        places = np.arange(sizes.sum()) + (ends - sizes.cumsum()).repeat(sizes)
        lemmas, owners = glosses.indices[places], np.arange(len(sizes)).repeat(sizes)
        # A word says nothing about itself.
        own = np.array([context.get(target.head, -1) for target in targets])[candidates.owners].repeat(sizes)
        totals = np.bincount(owners, glosses.data[places] * (uses[lemmas] - (lemmas == own)), len(sizes))
        return candidates.by_target(np.where(totals > 0, totals, NO_ANSWER))
