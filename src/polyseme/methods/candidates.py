"""All the candidates of a sentence as arrays, for the methods that score them at once."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon.tables import tables
from polyseme.recognition.entry import Target


class Candidates:
    """The arrays run in parallel, target after target."""

    def __init__(self, targets: Sequence[Target]) -> None:
        sizes = [len(target.senses) for target in targets]
        self.bounds = [0, *accumulate(sizes)]
        self.senses = np.array([sense for target in targets for sense in target.senses], np.int32)
        self.rows = tables().row[self.senses]
        self.owners = np.arange(len(targets), dtype=np.int32).repeat(sizes)  # places in `targets`
        self.heads = np.array([target.head for target in targets], np.int32)[self.owners]

    def by_target(self, scores: NDArray[Any]) -> list[list[float]]:
        flat = scores.tolist()
        return [flat[start:end] for start, end in pairwise(self.bounds)]
