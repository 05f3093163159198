"""Rounding a layer's inputs and weights to 8 bits."""

import numpy as np
import pytest

from polyseme.analysis import MODEL
from training.quantization import WEIGHT_LEVELS, Calibration


def calibrated(*passes):
    seen = Calibration()
    for inputs in passes:
        seen.add(np.asarray(inputs, np.float32))
    return seen


def test_inputs_that_resemble_each_other_make_up_for_rounding():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(2000, 8)) @ rng.normal(size=(8, 64)) + 0.1 * rng.normal(size=(2000, 64))
    weight = rng.normal(size=(32, 64)).astype(np.float32)
    levels, steps = calibrated(inputs[:1000]).rounded(weight)
    ours, nearest = (inputs[1000:] @ (own * steps - weight.T) for own in (levels, np.round(weight.T / steps)))
    assert np.linalg.norm(ours) < 0.5 * np.linalg.norm(nearest)
    assert np.abs(levels).max() == WEIGHT_LEVELS


def test_a_rare_peak_does_not_coarsen_every_step():
    step, zero = calibrated(*[[[-1, 4.1]]] * 9, [[-1, 400]]).input_scale()
    assert (step, zero) == (pytest.approx(0.02), 50)


def test_a_route_that_nothing_took_is_rounded_plainly():
    levels, steps = calibrated(np.zeros((0, 2))).rounded(np.array([[64, -9.8]], np.float32))
    assert (levels.tolist(), steps.tolist()) == ([[64], [-10]], [1])


def test_no_shipped_weights_can_overflow_a_processor_without_vnni():
    onnx = pytest.importorskip("onnx")
    graph = onnx.load(MODEL / "encoder.onnx").graph
    nodes = [*graph.node, *(inner for node in graph.node for own in node.attribute for inner in own.g.node)]
    names = {node.input[1] for node in nodes if node.op_type in ("MatMulIntegerToFloat", "QAttention")}
    peaks = [
        np.abs(onnx.numpy_helper.to_array(own).astype(int)).max() for own in graph.initializer if own.name in names
    ]
    assert len(peaks) == len(names) > 50
    assert 2 * 255 * max(peaks) < 2**15
