"""What each kind of evidence adds, cross-validated: those that are shipped, and those that were tried.

usage: python -m training.weights.ablation SEMCOR_FOLDER
"""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.clauses import Clauses
from polyseme.analysis.encoder import encoder
from polyseme.lexicon.tables import tables
from polyseme.methods.association import taxonomy_shares
from polyseme.recognition.entry import Reading, Target
from polyseme.recognition.evidence import MEASURES
from polyseme.recognition.objects import MISFIT, UNKNOWN
from polyseme.recognition.pruning import judge
from training.weights.examples import FOLDS, Development, Example
from training.weights.fitting import Problem

TRIED = {
    "frame fit": ["no frame fits"],
    "object fit": ["the object fits", "the object does not fit"],
    "semantic tree": ["share of the sentence's tree"],
    "other uses in the document": ["logit at the lemma's other uses"],
}
SHIPPED = {
    "frequency": [name for name in MEASURES if name.startswith("frequency")],
    "capitals": [name for name in MEASURES if "capitalised" in name or "lower-case" in name],
    "the model's logit": [name for name in MEASURES if name.startswith("logit")],
}


def _word(example: Example) -> tuple[str, int, str]:
    return example.corpus, example.document, example.entries[0].lemma


def _vector(example: Example) -> NDArray[np.float32]:
    return example.parse.vectors[example.entries[0].head]


def with_tried_measures(examples: list[Example]) -> Iterator[Example]:
    uses, contexts = defaultdict(list), defaultdict(list)
    for example in examples:
        uses[_word(example)].append(_vector(example))
        contexts[id(example.parse)] += example.entries[0].senses
    for example in examples:
        target = Target.of([Reading(entry, 0, [0] * len(entry.senses)) for entry in example.entries])
        verdicts = judge(Clauses(example.parse.sentence), target)
        others = uses[_word(example)] if example.corpus in ("semcor", "semcor verbs", "semeval2007") else []
        elsewhere = (sum(others) - _vector(example)) / (len(others) - 1) if len(others) > 1 else 0 * _vector(example)
        rows = tables().row[target.senses]
        logits = encoder().sense_logits(elsewhere[None], np.zeros(len(rows), np.intp), rows)
        columns = [
            [verdict.frames == 0 for verdict in verdicts],
            [verdict.object not in (None, UNKNOWN, MISFIT) for verdict in verdicts],
            [verdict.object == MISFIT for verdict in verdicts],
            taxonomy_shares(contexts[id(example.parse)], target.senses),
            logits - logits.max(),
        ]
        has_senses = np.array([[entry.has_senses] for entry in target.entries])
        yield example._replace(measures=np.hstack([example.measures, np.array(columns).T * has_senses]))


def cross_validate(problem: Problem, examples: list[Example], without: Collection[str]) -> str:
    """Accuracy at the head words of SemCor's raw text and of SemEval-2007, and the log loss of each."""
    folds, corpora = np.array([own.fold for own in examples]), np.array([own.corpus for own in examples])
    shares = np.zeros(len(problem.right))
    for fold in range(FOLDS):
        rows = (folds == fold).repeat(problem.sizes)
        shares[rows] = problem.shares(problem.fit(folds != fold, without))[rows]
    is_best = shares == np.maximum.reduceat(shares, problem.starts).repeat(problem.sizes)
    right = np.logical_or.reduceat(is_best & problem.right, problem.starts)
    loss = -np.log(np.add.reduceat(shares * problem.right, problem.starts))
    parts = (corpora == name for name in ("semcor", "semeval2007"))
    return " | ".join(f"{100 * right[part].mean():.2f} | {loss[part].mean():.3f}" for part in parts)


def main(semcor: Path) -> None:
    examples = list(with_tried_measures(list(Development(semcor).examples())))
    tried = [name for names in TRIED.values() for name in names]
    problem = Problem(examples, [*MEASURES, *tried])
    rows = {"As shipped": tried}
    rows |= {f"Without {group}": tried + names for group, names in SHIPPED.items()}
    rows |= {f"With {group}": [name for name in tried if name not in names] for group, names in TRIED.items()}
    for label, without in (rows | {"With all that were tried": []}).items():
        print(f"| {label} | {cross_validate(problem, examples, without)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
