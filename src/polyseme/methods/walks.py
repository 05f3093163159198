"""Walks through WordNet from a sentence's words. SciPy's products would visit every synset for each sentence."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from polyseme.lexicon.tables import tables

Places = NDArray[np.integer[Any]]
Weights = NDArray[np.floating[Any]]


class Walks(NamedTuple):
    """For each walk, who started it, the synset where it stands, and its weight."""

    starters: Places
    rows: Places
    weights: Weights

    @classmethod
    def one_from_each(cls, rows: Places) -> "Walks":
        return cls(np.arange(len(rows)), rows, np.ones(len(rows), np.float32))

    def onward(self, graph: sparse.csr_array) -> "Walks":
        """Each walk along each of its links."""
        firsts = graph.indptr.take(self.rows)
        sizes = graph.indptr.take(self.rows + 1) - firsts
        links = (firsts - sizes.cumsum() + sizes).repeat(sizes) + np.arange(sizes.sum())
        weights = self.weights.repeat(sizes) * graph.data.take(links)
        return Walks(self.starters.repeat(sizes), graph.indices.take(links), weights)

    def joined(self, other: "Walks") -> "Walks":
        return Walks._make(map(np.concatenate, zip(self, other, strict=True)))

    def at(self, rows: Places, starters: int) -> Weights:
        """The weight that stands at each of `rows`, a column a starter."""
        slots = _slots(rows)
        return self._table(slots, len(rows), starters).take(slots.take(rows), 0)

    def one_step_on(self, backwards: sparse.csr_array, rows: Places, starters: int) -> Weights:
        """`onward(backwards.T).at(rows)`, without the many walks that end elsewhere."""
        slots, links = _slots(self.rows), backwards[rows]
        sources = slots.take(links.indices)
        (used,) = (sources > 0).nonzero()
        shape = (len(rows), len(self.rows) + 1)
        links = sparse.csr_array((links.data.take(used), sources.take(used), used.searchsorted(links.indptr)), shape)
        return links @ self._table(slots, len(self.rows), starters)

    def _table(self, slots: Places, size: int, starters: int) -> NDArray[Any]:
        cells = slots.take(self.rows) * np.intp(starters) + self.starters
        return np.bincount(cells, self.weights, (size + 1) * starters).reshape(size + 1, starters)


def _slots(rows: Places) -> Places:
    """By synset, one of its places in `rows`, counted from 1; 0 for the others."""
    slots = np.zeros(len(tables().offset), np.int32)
    slots[rows] = np.arange(1, len(rows) + 1)
    return slots
