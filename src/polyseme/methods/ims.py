"""It Makes Sense (Zhong and Ng 2010): a linear SVM for each entry. Tagging needs the stored weights alone."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.sentence import Sentence
from polyseme.downloads import cache_folder
from polyseme.errors import UnavailableError
from polyseme.lexicon.glosses import content_lemmas
from polyseme.lexicon.tables import tables
from polyseme.methods.method import NO_ANSWER
from polyseme.recognition.entry import Entry, Target

_TAGS = (-3, -2, -1, 0, 1, 2, 3)
_COLLOCATIONS = ((-2, -2), (-1, -1), (1, 1), (2, 2), (-2, -1), (-1, 1), (1, 2), (-3, -1), (-2, 1), (-1, 2), (1, 3))
_REACH = 3
BIAS = 0  # the feature that every example has


class Model(NamedTuple):
    """All the classifiers. A feature of an entry has a weight for each of the entry's senses that training met."""

    seen: NDArray[np.bool_]  # by sense
    keys: NDArray[np.int64]  # entry << 32 | feature, sorted
    starts: NDArray[np.int32]  # each key's first weight
    weights: NDArray[np.float16]


def model_path() -> Path:
    return cache_folder() / "ims-1.npz"


class Features:
    """The hashed features of a sentence's entries."""

    def __init__(self, sentence: Sentence) -> None:
        edge = [""] * _REACH
        self._words = [*edge, *(form.lower() for form in sentence.forms), *edge]
        self._tags = [*edge, *sentence.xpos, *edge]
        self._lemmas = content_lemmas(sentence.forms)

    def of(self, entry: Entry) -> list[int]:
        """The tags within three places, eleven collocations, and the lemmas of the sentence's other words."""
        words, first = self._words, entry.words[0]
        is_split = entry.words[-1] - first >= len(entry.words)
        last = first if is_split else entry.words[-1]
        near = [*words[first : first + _REACH], "", *words[last + _REACH + 1 : last + 2 * _REACH + 1]]
        names = [f"{i}:{self._tags[_REACH + (first + i if i < 0 else last + i if i else entry.head)]}" for i in _TAGS]
        names += [f"{start},{end} {' '.join(near[_REACH + start : _REACH + end + 1])}" for start, end in _COLLOCATIONS]
        others = (BIAS + 1 + lemma for place, lemma in self._lemmas.items() if place not in entry.words)
        return list({BIAS, *(crc32(name.encode(errors="replace")) for name in names), *others})


def load_model() -> Model:
    path = model_path()
    remedy = "train it with `polyseme train-ims FOLDER`, on the folder that `nltk.download('semcor')` unpacks"
    if not path.is_file():
        raise UnavailableError(f"the method ims has no trained model at {path}; {remedy}")
    try:
        with np.load(path) as arrays:
            return Model(**arrays)
    except Exception as error:  # NumPy and zipfile raise half a dozen kinds
        raise UnavailableError(f"the ims model at {path} is damaged; {remedy}") from error


class ItMakesSense:
    """A sense scores its SVM's margin. A sense that training never met has no score."""

    def __init__(self, model: Model | None = None) -> None:
        self._model = model or load_model()

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        features, scores = Features(sentence), []
        for target in targets:
            margins: dict[int, float] = {}
            for entry in dict.fromkeys(target.entries) if len(target.senses) > 1 else ():
                margins |= self._margins(entry, features)
            scores.append([margins.get(sense, NO_ANSWER) for sense in target.senses])
        return scores

    def _margins(self, entry: Entry, features: Features) -> dict[int, float]:
        seen, keys, starts, weights = self._model
        senses = [sense for sense in entry.senses if seen.item(sense)]
        if len(senses) < 2:
            return dict.fromkeys(senses, 1)
        wanted = np.array(features.of(entry), np.int64) | tables().entry.item(senses[0]) << 32
        places = keys.searchsorted(wanted)
        found = starts[places[keys.take(places, mode="clip") == wanted]]
        margins = weights[found[:, None] + np.arange(len(senses))].sum(0, dtype=np.float32)
        return dict(zip(senses, margins.tolist(), strict=True))
