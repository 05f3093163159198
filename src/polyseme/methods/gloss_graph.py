"""WordNet's relations, with a link from each synset to the words of its gloss."""

from functools import cache
from itertools import pairwise
from zlib import crc32

import numpy as np
from scipy import sparse

from polyseme.analysis import MODEL
from polyseme.lexicon.glosses import gloss_entries, relations, undirected
from polyseme.lexicon.linked.store import Arrays, stored
from polyseme.lexicon.tables import mapped, tables

_MOST_MENTIONS = 1000  # a synset that more glosses mention says nothing, and makes walks slow
_MOST_SENSES = 8
_SIMILARITY_WEIGHT = 15
_CHUNK = 4000


def _derive() -> Arrays:
    """Glosses are not tagged, so each word takes the sense that is frequent and whose vector is near the synset's."""
    wordnet, (rows, entries) = tables(), gloss_entries()
    vectors, lengths = mapped(MODEL / "senses.npy"), np.load(MODEL / "sense-lengths.npy")
    targets = np.empty_like(rows)
    for start, end in pairwise([*range(0, len(rows), _CHUNK), len(rows)]):
        own, first, last = rows[start:end], *(wordnet.entry_bounds[entries[start:end] + i] for i in (0, 1))
        senses = np.minimum(first[:, None] + np.arange(_MOST_SENSES), last[:, None] - 1)
        others = wordnet.row[senses]
        products = np.einsum("ij,ikj->ik", vectors[own].astype(np.float32), vectors[others].astype(np.float32))
        scores = np.log1p(wordnet.count[senses]) + _SIMILARITY_WEIGHT * products / lengths[own, None] / lengths[others]
        targets[start:end] = others[np.arange(len(own)), scores.argmax(1)]
    telling = np.bincount(targets)[targets] < _MOST_MENTIONS
    graph = relations() + undirected(rows[telling], targets[telling])
    return {"indices": graph.indices, "indptr": graph.indptr}


@cache
def gloss_graph() -> sparse.csr_array:
    arrays = stored(f"gloss-graph-{crc32((MODEL / 'sense-lengths.npy').read_bytes()):08x}", _derive)
    size, indices = len(tables().offset), arrays["indices"]
    return sparse.csr_array((np.ones(len(indices), np.float32), indices, arrays["indptr"]), (size, size))
