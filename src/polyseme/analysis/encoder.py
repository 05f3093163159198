"""The neural network: one pass gives each word its tags, its scores for every head, and its sense vector."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from polyseme.analysis import MODEL
from polyseme.analysis.pieces import END, LOWER, START, UPPER, pieces_of
from polyseme.lexicon.tables import mapped

Floats = NDArray[np.float32]
INPUT_NAMES = ("pieces", "shapes", "places", "first", "last", "piece_bounds", "slot_bounds")
_POSITIONS = 512
_PASS_PIECES = 450  # enough to repay reading the weights; more would only take memory
_ROWS_IN_CACHE = 512


class Inputs(NamedTuple):
    """A window's pieces and their shapes, and each slot's first and last piece."""

    pieces: list[int]
    shapes: list[int]
    first: list[int]
    last: list[int]


class Encoding(NamedTuple):
    """A row a slot: slot 0 is the root, and slot i + 1 is word i."""

    vectors: Floats
    upos: NDArray[np.int64]
    xpos: NDArray[np.int64]
    arcs: Floats  # [dependent, head]
    as_dependent: Floats
    as_head: Floats


def _session(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would store a plan for every length of window
    # The graphs are fused already. Further fusion would choose a layer norm that is several times slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(MODEL / name), options, ["CPUExecutionProvider"])


class Encoder:
    """Safe to share between threads. Each call runs on the caller's thread alone."""

    def __init__(self) -> None:
        self._encoder, self._relations = _session("encoder.onnx"), _session("relations.onnx")
        settings = json.loads((MODEL / "labels.json").read_text())
        self.labels: dict[str, list[str]] = settings["labels"]
        self._senses = mapped(MODEL / "senses.npy")
        self._sense_scales: Floats = np.float32(settings["scale"]) / np.load(MODEL / "sense-lengths.npy")
        distance = np.load(MODEL / "distances.npy")
        places, reach = np.arange(_POSITIONS), len(distance) // 2
        self._distance = distance[(places - places[:, None]).clip(-reach, reach) + reach] * (places > 0)

    def encode(self, words: Sequence[str]) -> Encoding:
        """Read one window."""
        return self.encode_many([words])[0]

    def encode_many(self, windows: Iterable[Sequence[str]]) -> list[Encoding]:
        """What `encode` gives for each, to the last bit. They share passes over the weights."""
        return [encoding for inputs in _passes(map(model_inputs, windows)) for encoding in self._pass(inputs)]

    def _pass(self, windows: Sequence[Inputs]) -> Iterator[Encoding]:
        inputs = end_to_end(windows)
        vectors, upos, xpos, all_arcs, as_dependent, as_head = self._encoder.run(Encoding._fields, inputs)
        for (start, end), arcs in zip(pairwise(inputs["slot_bounds"].tolist()), all_arcs, strict=True):
            slots = slice(start, end)
            arcs = arcs + self._distance[: end - start, : end - start]
            yield Encoding(vectors[slots], upos[slots], xpos[slots], arcs, as_dependent[slots], as_head[slots])

    def relations(self, encoding: Encoding, heads: list[int]) -> list[int]:
        """Each slot's relation, given the slot of its head."""
        inputs = {
            "as_dependent": encoding.as_dependent,
            "as_head": encoding.as_head,
            "heads": np.array(heads, np.int64),
        }
        return self._relations.run(["relations"], inputs)[0].tolist()

    def sense_logits(self, vectors: Floats, owners: NDArray[np.intp], rows: NDArray[np.int32]) -> Floats:
        """How well each synset of `rows` fits the unit vector that the same place of `owners` names."""
        logits = np.empty(len(rows), np.float32)
        for start in range(0, len(rows), _ROWS_IN_CACHE):
            own = slice(start, start + _ROWS_IN_CACHE)
            senses = self._senses.take(rows[own], 0).astype(np.float32)
            np.einsum("ij,ij->i", vectors.take(owners[own], 0), senses, out=logits[own])
        return logits * self._sense_scales.take(rows)


def _passes(windows: Iterable[Inputs]) -> Iterator[list[Inputs]]:
    held: list[Inputs] = []
    size = 0
    for window in windows:
        held.append(window)
        size += len(window.pieces)
        if size >= _PASS_PIECES:
            yield held
            held, size = [], 0
    if held:
        yield held


def end_to_end(windows: Sequence[Inputs]) -> dict[str, NDArray[np.int64]]:
    """The network's inputs. Windows follow each other without padding, which would change the order of sums."""
    piece_bounds, slot_bounds = [0], [0]
    pieces: list[int] = []
    shapes, places, first, last = (list[int]() for _ in range(4))
    for window in windows:
        first += [len(pieces) + place for place in window.first]
        last += [len(pieces) + place for place in window.last]
        places += range(len(window.pieces))
        pieces += window.pieces
        shapes += window.shapes
        piece_bounds.append(len(pieces))
        slot_bounds.append(len(first))
    columns = pieces, shapes, places, first, last, piece_bounds, slot_bounds
    return {name: np.array(column, np.int64) for name, column in zip(INPUT_NAMES, columns, strict=True)}


def model_inputs(words: Sequence[str]) -> Inputs:
    pieces, shapes, first, last = [START], [LOWER], [0], [0]
    for word in words:
        own, shape = pieces_of(word)
        first.append(len(pieces))
        pieces += own
        shapes += [shape] * len(own)
        last.append(len(pieces) - 1)
    if is_shouted(words):
        shapes = [LOWER if shape <= UPPER else shape for shape in shapes]
    return Inputs([*pieces, END], [*shapes, LOWER], first, last)


def is_shouted(words: Sequence[str]) -> bool:
    """Whether the words are all in capitals, so that their case says nothing."""
    return len(words) > 1 and "".join(words).isupper()


@cache
def encoder() -> Encoder:
    return Encoder()
