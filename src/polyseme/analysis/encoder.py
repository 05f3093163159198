"""The neural network: one pass gives each word its tags, its scores for every head, and its sense vector."""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from polyseme.analysis import MODEL
from polyseme.analysis.pieces import END, LOWER, START, UPPER, pieces_of
from polyseme.lexicon.tables import mapped

Floats = NDArray[np.float32]
_POSITIONS = 512


class Encoding(NamedTuple):
    """A row a slot: slot 0 is the root, and slot i + 1 is word i."""

    vectors: Floats
    upos: NDArray[np.int64]
    xpos: NDArray[np.int64]
    arcs: Floats  # [dependent, head]
    as_dependent: Floats
    as_head: Floats


class Encoder:
    """Safe to share between threads. Each call runs on the caller's thread alone."""

    def __init__(self) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would store a plan for every length of window
        # The graph is fused already. Further fusion would choose a layer norm that is several times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(str(MODEL / "encoder.onnx"), options, ["CPUExecutionProvider"])
        settings = json.loads((MODEL / "labels.json").read_text())
        self.labels: dict[str, list[str]] = settings["labels"]
        self._senses = mapped(MODEL / "senses.npy")
        self._sense_scales: Floats = np.float32(settings["scale"]) / np.load(MODEL / "sense-lengths.npy")
        with np.load(MODEL / "parser.npz") as parser:
            self._relation_weight, self._relation_bias = parser["relation.weight"], parser["relation.bias"]
            distance = parser["distance"]
        places, reach = np.arange(_POSITIONS), len(distance) // 2
        self._distance = distance[(places - places[:, None]).clip(-reach, reach) + reach] * (places > 0)

    def encode(self, words: Sequence[str]) -> Encoding:
        """Read one window. Windows are never batched: int8 takes its scale from the whole input."""
        encoding = Encoding(*self._session.run(Encoding._fields, model_inputs(words)))
        np.add(encoding.arcs, self._distance[: len(words) + 1, : len(words) + 1], out=encoding.arcs)
        return encoding

    def relation_scores(self, as_dependent: Floats, as_head: Floats) -> Floats:
        """Scores for each relation, once each word's head is known."""
        x = as_dependent + as_head
        gelu = 0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x)))
        return np.einsum("ij,kj->ik", gelu, self._relation_weight) + self._relation_bias

    def sense_logits(self, vectors: Floats, rows: NDArray[np.int32]) -> Floats:
        """How well each unit vector fits the synset in the same place of `rows`."""
        return np.einsum("ij,ij->i", vectors, self._senses.take(rows, 0).astype(np.float32)) * self._sense_scales.take(
            rows
        )


def model_inputs(words: Sequence[str]) -> dict[str, NDArray[np.int64]]:
    """The pieces and their shapes, and each slot's first and last piece."""
    pieces, shapes, first, last = [START], [LOWER], [0], [0]
    for word in words:
        own, shape = pieces_of(word)
        first.append(len(pieces))
        pieces += own
        shapes += [shape] * len(own)
        last.append(len(pieces) - 1)
    if is_shouted(words):
        shapes = [LOWER if shape <= UPPER else shape for shape in shapes]
    inputs = {"pieces": [*pieces, END], "shapes": [*shapes, LOWER], "first": first, "last": last}
    return {name: np.array(values, np.int64) for name, values in inputs.items()}


def is_shouted(words: Sequence[str]) -> bool:
    """Whether the words are all in capitals, so that their case says nothing."""
    return len(words) > 1 and "".join(words).isupper()


@cache
def encoder() -> Encoder:
    return Encoder()
