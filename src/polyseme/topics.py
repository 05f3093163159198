"""What a text is about: the domains, emotions and SUMO concepts of the senses that were chosen in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import log2

import numpy as np

from polyseme.document import Document
from polyseme.errors import InputError
from polyseme.lexicon.linked import LINKED
from polyseme.lexicon.tables import tables
from polyseme.methods.association import Association, Branch, association

_WORDS_KEPT = 5


@dataclass(frozen=True)
class Topic:
    """A concept that a text has more of than English has in general."""

    concept: str
    weight: float
    mentions: int
    words: tuple[str, ...]  # the commonest lemmas that bear it


@dataclass(frozen=True)
class Topics:
    """A text in one dimension. Both are heaviest first."""

    ranked: tuple[Topic, ...]
    tree: tuple[Branch, ...]  # built as the `rst` method builds a sentence's


def topics(document: Document, dimensions: Iterable[str] = LINKED) -> dict[str, Topics]:
    """A tagged document's topics by dimension: `domains`, `affect` and `sumo`, or those named."""
    if not isinstance(document, Document):
        raise InputError(f"expected a Document, got {type(document).__name__}; tag the text first")
    names = [dimensions] if isinstance(dimensions, str) else dimensions
    return {name: _topics(document, association(name)) for name in names}


def _topics(document: Document, own: Association) -> Topics:
    lemmas: dict[int, Counter[str]] = defaultdict(Counter)
    for mention in document.mentions:
        for label in own.labels(mention.sense.index):
            lemmas[label][mention.sense.lemma] += 1
    total, usual, ranked = sum(words.total() for words in lemmas.values()), _usual_shares(own), []
    for label, words in lemmas.items():
        if (share := words.total() / total) > usual[label]:
            commonest = tuple(lemma for lemma, _ in words.most_common(_WORDS_KEPT))
            weight = share * log2(share / usual[label])
            ranked.append(Topic(own.dimension.name_of(label), weight, words.total(), commonest))
    tree = own.branches(own.ratios(mention.sense.index for mention in document.mentions))
    return Topics(tuple(sorted(ranked, key=lambda topic: (-topic.weight, topic.concept))), tree)


@cache
def _usual_shares(own: Association) -> list[float]:
    """Each label's share by WordNet's counts. Against a uniform prior, every text is about `person` and `quality`."""
    wordnet, labels = tables(), own.dimension.labels
    uses = np.bincount(wordnet.row, wordnet.count) + 1
    counts = np.bincount(labels.right, uses[labels.left] * (labels.right != own.vacuous))
    return (counts / counts.sum()).tolist()
