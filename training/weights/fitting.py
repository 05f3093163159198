"""A conditional logit over each head word's candidates, with a penalty on large weights."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from polyseme.recognition.entry import Entry
from polyseme.recognition.evidence import MEASURES
from training.weights.examples import Example

PENALTY = 0.5
# The only senses from outside the Brown corpus, where WordNet's counts were made. Users' texts are outside it too.
EMPHASIS = {"semeval2007": 8}
_HABIT = "habit of "  # fitted, but not shipped
# The corpora differ on what an expression is, so each gets weights of its own for where it departs from WordNet.
# None joins many idioms. SemCor seldom joins what is split, and tags famous names as it does any other. PARSEME and
# STREUSLE leave out most verbs with a preposition, and many with a literal particle.
_IDIOMS = ("v expression: object", "expression with a possessor or a reflexive", "expression of 3 words or more")
_HABITS = {
    "semcor": (*_IDIOMS, "expression split", "expression of capitalised words"),
    "parseme": (*_IDIOMS, "v expression"),
    "streusle": (*_IDIOMS, "v expression", "n expression", "a expression", "r expression"),
}


def _cues(corpus: str, entry: Entry) -> list[str]:
    return [*entry.cues, *(f"{_HABIT}{corpus}: {cue}" for cue in entry.cues if cue in _HABITS.get(corpus, ()))]


class Problem:
    """Examples as a matrix with a row a candidate and a column a weight."""

    def __init__(self, examples: Sequence[Example], measures: Sequence[str] = MEASURES) -> None:
        cues = [(_cues(own.corpus, entry), len(entry.senses)) for own in examples for entry in own.entries]
        cue_names = sorted({cue for own, _ in cues for cue in own})
        column = {name: place for place, name in enumerate(cue_names)}
        columns = [column[cue] for own, _ in cues for cue in own]
        by_entry = sparse.csr_array((np.ones(len(columns)), columns, np.cumsum([0, *(len(own) for own, _ in cues)])))
        by_candidate = by_entry[np.arange(len(cues)).repeat([size for _, size in cues])]
        self.names = [*measures, *cue_names]
        dense = sparse.csr_array(np.concatenate([own.measures for own in examples]))
        self.matrix = sparse.hstack([dense, by_candidate], format="csr")
        self.right = np.concatenate([own.right for own in examples])
        self.sizes = np.array([len(own.right) for own in examples])
        self.emphasis = np.array([EMPHASIS.get(own.corpus, 1) for own in examples])
        self.starts = self.sizes.cumsum() - self.sizes

    def shares(self, weights: NDArray[np.float64]) -> NDArray[np.float64]:
        scores = self.matrix @ weights
        shares = np.exp(scores - np.maximum.reduceat(scores, self.starts).repeat(self.sizes)) + 1e-300
        return shares / np.add.reduceat(shares, self.starts).repeat(self.sizes)

    def fit(self, used: NDArray[np.bool_], without: Collection[str] = ()) -> NDArray[np.float64]:
        """The weights that make the `used` examples likeliest, with those named in `without` held at 0."""
        free = np.array([name not in without for name in self.names])
        emphasis = self.emphasis * used
        # Frequent and large measures would otherwise need far smaller steps than rare cues.
        steps = free / np.sqrt(self.matrix.multiply(self.matrix).T @ (1 / self.sizes).repeat(self.sizes) + 50)

        def loss(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            weights = scaled * steps
            shares = self.shares(weights)
            hits = np.add.reduceat(shares * self.right, self.starts)
            slopes = (shares - shares * self.right / hits.repeat(self.sizes)) * emphasis.repeat(self.sizes)
            value = PENALTY / 2 * weights @ weights - emphasis @ np.log(hits)
            return value, (self.matrix.T @ slopes + PENALTY * weights) * steps

        options = {"maxiter": 500, "maxcor": 30, "ftol": 1e-8}
        return optimize.minimize(loss, np.zeros(len(free)), jac=True, method="L-BFGS-B", options=options).x * steps

    def shipped(self, weights: NDArray[np.float64]) -> dict[str, float]:
        pairs = zip(self.names, weights.round(3).tolist(), strict=True)
        return {name: weight for name, weight in pairs if weight and not name.startswith(_HABIT)}
