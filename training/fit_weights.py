"""Fit the weights that turn evidence into probabilities, and write them beside the model.

usage: python -m training.fit_weights SEMCOR_FOLDER
"""

import json
import sys
from pathlib import Path

import numpy as np

from polyseme.recognition.weighing import WEIGHTS
from training.weights.examples import Development
from training.weights.fitting import Problem


def main(semcor: Path) -> None:
    examples = list(Development(semcor).examples())
    problem = Problem(examples)
    weights = problem.shipped(problem.fit(np.ones(len(examples), bool)))
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")
    print(f"{len(weights)} weights from {len(examples)} examples")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
