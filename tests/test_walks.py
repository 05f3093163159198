"""Walks through WordNet agree with products of its matrix."""

import numpy as np
import pytest
from scipy import sparse

from polyseme.lexicon.glosses import relations
from polyseme.methods.walks import Walks


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("count", [0, 1, 30])
def test_walks_weigh_what_the_matrices_give(seed, count):
    rng, graph = np.random.default_rng(seed), relations().astype(np.float64)
    graph.data = rng.random(graph.nnz)
    start = Walks(rng.integers(3, size=count), rng.integers(60, size=count), rng.random(count))
    matrix = sparse.csr_array((start.weights, (start.starters, start.rows)), (3, graph.shape[0]))
    rows = rng.integers(80, size=200)  # with repeats, near the top of the nouns, where walks meet
    both, product = start.joined(start.onward(graph)), matrix + matrix @ graph
    assert np.allclose(both.at(rows, 3), product.toarray().T[rows])
    assert np.allclose(both.one_step_on(graph.T.tocsr(), rows, 3), (product @ graph).toarray().T[rows])
