"""Cross-validated figures: each document is tagged with weights that were fitted without it.

usage: python -m training.weights.validation SEMCOR_FOLDER
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from polyseme.evaluation.end_to_end import score_raw_texts
from polyseme.evaluation.expressions import score_verbal
from polyseme.evaluation.scoring import Score
from polyseme.recognition.weighing import Weights
from polyseme.settings import Settings
from polyseme.tagger import Tagger
from training.weights.examples import FOLDS, Development, Example
from training.weights.fitting import Problem


def fold_taggers(data: Development, examples: list[Example]) -> list[Tagger]:
    problem, folds = Problem(examples), np.array([example.fold for example in examples])
    weights = (problem.shipped(problem.fit(folds != fold)) for fold in range(FOLDS))
    return [Tagger(Settings(), Weights(own, data.frequencies)) for own in weights]


def pooled(scores: Iterable[Score]) -> Score:
    return Score(*map(sum, zip(*scores, strict=True)))


def report(data: Development, taggers: list[Tagger]) -> None:
    raw = pooled(score_raw_texts(tagger, data.raw_texts[fold::FOLDS]) for fold, tagger in enumerate(taggers))
    parts = [
        score_verbal(tagger, [own for number, own in enumerate(data.parseme) if data.parseme_document(number) == fold])
        for fold, tagger in enumerate(taggers)
    ]
    verbal, split = map(pooled, zip(*parts, strict=True))
    for name, score in {"SemCor, end to end": raw, "PARSEME, verbal expressions": verbal}.items():
        print(f"{name}: precision {score.precision:.1f}, recall {score.recall:.1f}, F1 {score.f1:.1f} ({score.items})")
    print(f"PARSEME, split and in WordNet: {split.right} of {split.items} ({split.recall:.1f}%)")


if __name__ == "__main__":
    development = Development(Path(sys.argv[1]))
    report(development, fold_taggers(development, list(development.examples())))
