"""From evidence to probabilities: one softmax over all the readings of each head word."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import TypeVar

import numpy as np

from polyseme.analysis import MODEL
from polyseme.analysis.encoder import Floats
from polyseme.analysis.parser import Parse
from polyseme.recognition.entry import Entry, Readings, new_reading
from polyseme.recognition.evidence import MEASURES, Found, gather

WEIGHTS = MODEL / "weights.json"
_HEAD, _CUES = attrgetter("head"), attrgetter("cues")

Item = TypeVar("Item")


class Weights:
    """The fitted weight of each measure and cue. A cue that fitting never met weighs nothing."""

    def __init__(self, by_name: dict[str, float], frequencies: Floats | None = None) -> None:
        self._frequencies = frequencies
        self._measures = np.array([by_name.get(name, 0) for name in MEASURES], np.float32)
        self._bias = lru_cache(maxsize=None)(lambda cues: sum(by_name.get(cue, 0) for cue in cues))

    def weigh(self, parse: Parse, entries: list[Entry]) -> Readings:
        """The readings of each head word. `entries` are grouped by head."""
        return self.weigh_many([(parse, entries)])[0]

    def weigh_many(self, found: Sequence[Found]) -> list[Readings]:
        """What `weigh` gives for each sentence. Together they share the cost of NumPy's calls."""
        entries = [entry for _, own in found for entry in own]
        if not entries:
            return [{} for _ in found]
        heads = [Counter(map(_HEAD, own)) for _, own in found]  # how many entries each has, in order
        bounds, measures = gather(found, self._frequencies)
        biases = np.fromiter(map(self._bias, map(_CUES, entries)), np.float32).repeat(bounds[1:] - bounds[:-1])
        scores = np.einsum("ij,j->i", measures, self._measures) + biases
        firsts = [0, *accumulate(count for own in heads for count in own.values())]
        edges = bounds.take(firsts)
        starts, sizes = edges[:-1], edges[1:] - edges[:-1]
        shares = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        shares /= np.add.reduceat(shares, starts).repeat(sizes)
        totals, beliefs = np.add.reduceat(shares, bounds[:-1]).tolist(), _cut(shares.tolist(), bounds.tolist())
        by_head = iter(_cut(list(map(new_reading, zip(entries, totals, beliefs, strict=True))), firsts))
        return [dict(zip(own, by_head, strict=False)) for own in heads]


def _cut(items: list[Item], bounds: list[int]) -> list[list[Item]]:
    return [items[start:end] for start, end in pairwise(bounds)]


@cache
def shipped_weights() -> Weights:
    return Weights(json.loads(WEIGHTS.read_text("utf-8")))
