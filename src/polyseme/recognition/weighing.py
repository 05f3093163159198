"""From evidence to probabilities: one softmax over all the readings of each head word."""

import json
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from polyseme.analysis import MODEL
from polyseme.analysis.encoder import Floats
from polyseme.analysis.parser import Parse
from polyseme.recognition.entry import Entry, Reading
from polyseme.recognition.evidence import MEASURES, gather

WEIGHTS = MODEL / "weights.json"


class Weights:
    """The fitted weight of each measure and cue. A cue that fitting never met weighs nothing."""

    def __init__(self, by_name: dict[str, float], frequencies: Floats | None = None) -> None:
        self._frequencies = frequencies
        self._measures = np.array([by_name.get(name, 0) for name in MEASURES], np.float32)
        self._bias = lru_cache(maxsize=None)(lambda cues: sum(by_name.get(cue, 0) for cue in cues))

    def weigh(self, parse: Parse, entries: list[Entry]) -> dict[int, list[Reading]]:
        """The readings of each head word. `entries` are grouped by head."""
        if not entries:
            return {}
        bounds, measures = gather(parse, entries, self._frequencies)
        firsts = [0, *(i for i, (before, entry) in enumerate(pairwise(entries), 1) if entry.head != before.head)]
        edges = np.array(bounds)
        starts, sizes = edges[firsts], edges[[*firsts[1:], -1]] - edges[firsts]
        biases = np.array([self._bias(entry.cues) for entry in entries], np.float32).repeat(edges[1:] - edges[:-1])
        scores = np.einsum("ij,j->i", measures, self._measures) + biases
        shares = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        shares /= np.add.reduceat(shares, starts).repeat(sizes)
        beliefs, totals = shares.tolist(), np.add.reduceat(shares, edges[:-1]).tolist()
        own_beliefs = [beliefs[start:end] for start, end in pairwise(bounds)]
        readings = list(map(Reading._make, zip(entries, totals, own_beliefs, strict=True)))
        return {entries[first].head: readings[first:end] for first, end in pairwise([*firsts, len(entries)])}


@cache
def shipped_weights() -> Weights:
    return Weights(json.loads(WEIGHTS.read_text("utf-8")))
