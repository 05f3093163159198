"""From float32 to 8 bits: the scale of a layer's inputs, and the rounding of its weights."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.encoder import Floats

# Processors without VNNI add pairs of 8-bit products in 16 bits. Weights within ±64 cannot overflow that sum.
WEIGHT_LEVELS = 64
PASSES_UNCLIPPED = 0.5  # the share of passes that fit the range; the rest lose their peak, and all gain finer steps
RIDGE = 0.01


def row_steps(rows: Floats, levels: int) -> Floats:
    return (np.abs(rows).max(1).clip(1e-12) / levels).astype(np.float32)


@dataclass
class Calibration:
    """What a linear layer was given in some float32 passes."""

    extremes: list[tuple[float, float]] = field(default_factory=list)
    moments: Floats = field(default_factory=lambda: np.zeros((1, 1), np.float32))

    def add(self, inputs: Floats) -> None:
        self.extremes.append((inputs.min(initial=0), inputs.max(initial=0)))
        self.moments = self.moments + inputs.T @ inputs

    def input_scale(self) -> tuple[np.float32, np.uint8]:
        """The step between levels, and the level that stands for zero."""
        below, above = np.quantile(np.abs(self.extremes), PASSES_UNCLIPPED, axis=0)
        step = np.float32(max(below + above, 1e-6) / 255)
        return step, np.uint8(round(below / step))

    def rounded(self, weight: Floats) -> tuple[NDArray[np.int8], Floats]:
        """The levels, a row an input, and each output's step.

        Each input's rounding error is made up for by the inputs after it that resemble it (GPTQ, Frantar et al. 2023).
        """
        steps, order = row_steps(weight, WEIGHT_LEVELS), np.argsort(-self.moments.diagonal(), kind="stable")
        ridge = RIDGE * max(self.moments.diagonal().mean(), RIDGE) * np.eye(len(order))
        spread = np.linalg.cholesky(np.linalg.inv(self.moments[np.ix_(order, order)] + ridge))
        levels, errors = np.empty(weight.T.shape, np.int8), np.empty(weight.T.shape)
        for done, row in enumerate(order):
            wanted = weight[:, row] / steps - spread[done, :done] @ errors[:done]
            levels[row] = wanted.round().clip(-WEIGHT_LEVELS, WEIGHT_LEVELS)
            errors[done] = (wanted - levels[row]) / spread[done, done]
        return levels, steps
