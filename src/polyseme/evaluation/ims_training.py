"""Train the classifiers of the method `ims`."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from polyseme.errors import InputError, missing_extra
from polyseme.evaluation.examples import Example, examples_of
from polyseme.formats import semcor
from polyseme.lexicon.tables import tables
from polyseme.methods.ims import Features, Model, model_path

Track = Callable[[Sequence[Any], str], Iterable[Any]]  # wraps a long loop, to show its progress
_Case = tuple[NDArray[np.uint32], int]  # features and the right sense
COST = 0.1  # the SVM's C


def _untracked(items: Sequence[Any], _: str) -> Iterable[Any]:
    return items


def _cases(examples: Iterable[Example]) -> dict[int, list[_Case]]:
    by_entry: dict[int, list[_Case]] = defaultdict(list)
    for sentence, tagged in examples:
        features = Features(sentence)
        for entry, senses in tagged:
            if len(entry.senses) > 1:
                own = np.array(features.of(entry), np.uint32)
                right = [sense.index for sense in senses if sense.index in entry.senses]
                by_entry[tables().entry.item(entry.senses[0])] += [(own, sense) for sense in right]
    return by_entry


def _fit(cases: list[_Case], cost: float) -> tuple[NDArray[np.int64], NDArray[np.float16]]:
    """An entry's features, sorted, and a row of weights for each: one for every sense that occurs, in order."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    features, columns = np.unique(np.concatenate([own for own, _ in cases]), return_inverse=True)
    bounds = np.array([0, *accumulate(len(own) for own, _ in cases)], np.int32)
    matrix = sparse.csr_array((np.ones(len(columns)), columns.astype(np.int32), bounds))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")  # rare words have a sense an example
        svm = LinearSVC(C=cost, dual=True, fit_intercept=False, random_state=0).fit(matrix, [own for _, own in cases])
    weights = svm.coef_ if len(svm.coef_) > 1 else np.vstack([-svm.coef_, svm.coef_])
    return features.astype(np.int64), weights.T.astype(np.float16)


def train(examples: Iterable[Example], track: Track = _untracked, cost: float = COST) -> Model:
    """A classifier for each entry that occurs in several senses."""
    by_entry = _cases(examples)
    seen = np.zeros(len(tables().row), bool)
    keys, starts, weights, size = [], [], [], 0
    for entry in track(sorted(by_entry), "Training"):
        senses = list({sense for _, sense in by_entry[entry]})
        seen[senses] = True
        if len(senses) > 1:
            features, own = _fit(by_entry[entry], cost)
            keys.append(features | entry << 32)
            starts.append(np.arange(size, size + own.size, len(senses), dtype=np.int32))
            weights.append(own.ravel())
            size += own.size
    if not keys:
        raise InputError("no word is tagged with two senses, so there is nothing to learn; give all of SemCor")
    return Model(seen, np.concatenate(keys), np.concatenate(starts), np.concatenate(weights))


def train_on_semcor(folder: Path, track: Track = _untracked) -> Path:
    """Train on all of SemCor's documents and store the model where the method looks for it."""
    if find_spec("sklearn") is None:
        raise missing_extra("training ims needs scikit-learn", "ims")
    files, path = semcor.files(folder), model_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as scratch:  # made first, so that a read-only cache fails at once
        examples = (own for file in track(files, "Parsing") for own in examples_of(semcor.read_file(file)))
        draft = Path(scratch, path.name)
        np.savez(draft, **train(examples, track)._asdict())
        return draft.replace(path)
