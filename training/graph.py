"""The slim student as ONNX graphs, built by hand from ONNX Runtime's fused operators."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from polyseme.analysis.encoder import Floats, Inputs
from training.slimming.routes import ROUTES

Weights = dict[str, Floats]
Ranges = dict[str, tuple[float, float]]

ATTENTION_HEADS, NORM_EPSILON = 12, 1e-12  # heads before slimming
# Processors without VNNI add pairs of 8-bit products in 16 bits. Weights within ±64 cannot overflow that sum.
WEIGHT_LEVELS = 64
FUSED = {"Attention", "FastGelu", "FusedMatMul", "MatMulIntegerToFloat", "QAttention"}


def quantize(rows: NDArray[np.float32], levels: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers within ±levels, and each row's step."""
    steps = np.abs(rows).max(1).clip(1e-12) / levels
    return np.round(rows / steps[:, None]).astype(np.int8), steps.astype(np.float32)


class Groups(NamedTuple):
    """The rows of each route, and the place of each row once the groups are laid end to end."""

    rows: list[str]
    places: str


class Graph:
    """Operators that take names of values, or arrays, and give names."""

    def __init__(self, inputs: Mapping[str, tuple[int, Sequence[str | int]]]) -> None:
        self.inputs = [helper.make_tensor_value_info(name, *own) for name, own in inputs.items()]
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.outputs: dict[str, str] = {}

    def op(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        results = [f"{kind}{len(self.nodes)}.{i}" for i in range(outputs)]
        domain = "com.microsoft" if kind in FUSED else ""
        self.nodes.append(helper.make_node(kind, names, results, domain=domain, **attributes))
        return results[0] if outputs == 1 else results

    def constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def model(self) -> onnx.ModelProto:
        nodes = self.nodes + [helper.make_node("Identity", [made], [name]) for name, made in self.outputs.items()]
        outputs = [helper.make_empty_tensor_value_info(name) for name in self.outputs]
        graph = helper.make_graph(nodes, "polyseme", self.inputs, outputs, self.constants)
        operators = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=9)


class RelationGraph(Graph):
    """Each slot's relation to its head. Never `root`, which the tree decides."""

    def __init__(self, weights: Weights, names: list[str]) -> None:
        weight, bias = weights["syntax.relation.weight"], weights["syntax.relation.bias"]
        halves = dict.fromkeys(("as_dependent", "as_head"), (TensorProto.FLOAT, ("slots", weight.shape[1])))
        super().__init__({**halves, "heads": (TensorProto.INT64, ["slots"])})
        hidden = self.op("FastGelu", self.op("Add", "as_dependent", self.op("Gather", "as_head", "heads")))
        scores = self.op("Gemm", hidden, weight.T.copy(), np.where(np.equal(names, "root"), np.float32(-1e9), bias))
        self.outputs["relations"] = self.op("ArgMax", scores, axis=-1, keepdims=0)


class EncoderGraph(Graph):
    """The student over windows that have the same number of pieces.

    `ranges` has the least and the greatest input of each linear layer. Int8 takes its scales from these, not from
    the batch, so no window can sway another. Without them the graph is float32, and gives those inputs as outputs.
    """

    def __init__(self, weights: Weights, labels: dict[str, list[str]], ranges: Ranges | None = None) -> None:
        super().__init__(dict.fromkeys(Inputs._fields, (TensorProto.INT64, ("windows", "pieces"))))
        self.weights, self.ranges = weights, ranges
        routes = self.op("Gather", weights["routes"].astype(np.int8), "pieces")
        state, groups = self.embed(), self.groups(routes)
        for layer in range(sum(name.endswith("qkv.bias") for name in weights)):
            name = f"encoder.layers.{layer}"
            state = self.norm(self.linear(self.attention(state, f"{name}.qkv"), f"{name}.out"), state, f"{name}.norm1")
            state = self.norm(self.feed(state, groups, f"feeds.{layer}"), state, f"{name}.norm2")
        sides = (self.op("Unsqueeze", side, np.array([2])) for side in ("first", "last"))
        words = self.op("Add", *(self.op("GatherND", state, side, batch_dims=1) for side in sides))
        words = self.op("Mul", words, np.float32(0.5))
        groups = self.groups(self.op("GatherElements", routes, "last", axis=1))
        vectors = self.op("Add", self.linear(words, "direct"), self.feed(words, groups, "sense_feed"))
        self.outputs["vectors"] = self.op("LpNormalization", vectors, axis=-1)
        self.outputs |= self.syntax_head(self.feed(words, groups, "syntax_feed"), labels)

    def groups(self, routes: str) -> Groups:
        flat = self.op("Cast", self.op("Reshape", routes, np.array([-1])), to=TensorProto.INT64)
        rows = [self.op("NonZero", self.op("Equal", flat, np.int64(route))) for route in ROUTES]
        order = self.op("Squeeze", self.op("Concat", *rows, axis=1), np.array([0]))
        _, places = self.op("TopK", order, self.op("Shape", order), outputs=2, largest=0)
        return Groups(rows, self.op("Reshape", places, self.op("Shape", routes)))

    def embed(self) -> str:
        levels, steps = quantize(self.weights["encoder.piece.weight"], 127)
        pieces = self.op("Cast", self.op("Gather", levels, "pieces"), to=TensorProto.FLOAT)
        pieces = self.op("Mul", pieces, self.op("Gather", steps[:, None], "pieces"))
        pieces = self.op("Add", pieces, self.op("Gather", self.weights["encoder.shape"], "shapes"))
        places = self.op("Slice", self.weights["encoder.position"], np.array([0]), self.op("Shape", "pieces", start=1))
        return self.norm(pieces, places, "encoder.norm")

    def norm(self, x: str, residual: str, name: str) -> str:
        gain, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", self.op("Add", x, residual), gain, bias, epsilon=NORM_EPSILON)

    def _parameters(self, name: str) -> tuple[Floats, Floats]:
        weight = self.weights[f"{name}.weight"]
        return weight, self.weights.get(f"{name}.bias", np.zeros(len(weight), np.float32))

    def _quantized(self, x: str, least: float, greatest: float) -> tuple[str, np.float32, np.uint8]:
        """The input in 8 bits, their step, and the level that stands for zero."""
        step = np.float32(max(greatest - least, 1e-6) / 255)
        zero = np.uint8(round(-least / step))
        return self.op("QuantizeLinear", x, step, zero), step, zero

    def linear(self, x: str, name: str) -> str:
        weight, bias = self._parameters(name)
        if self.ranges is None:
            self.outputs[name] = x
            return self.op("Add", self.op("MatMul", x, weight.T.copy()), bias)
        (x, step, zero), (levels, steps) = self._quantized(x, *self.ranges[name]), quantize(weight, WEIGHT_LEVELS)
        return self.op("MatMulIntegerToFloat", x, levels.T.copy(), step, steps, zero, "", bias)

    def attention(self, x: str, name: str) -> str:
        weight, bias = self._parameters(name)
        heads = len(weight) * ATTENTION_HEADS // (3 * weight.shape[1])
        if self.ranges is None:
            self.outputs[name] = x
            return self.op("Attention", x, weight.T.copy(), bias, num_heads=heads)
        (x, step, zero), (levels, steps) = self._quantized(x, *self.ranges[name]), quantize(weight, WEIGHT_LEVELS)
        return self.op("QAttention", x, levels.T.copy(), bias, step, steps, "", zero, num_heads=heads)

    def feed(self, x: str, groups: Groups, name: str) -> str:
        """Each row through its route's own network."""
        flat, results = self.op("Flatten", x, axis=2), []
        for route, rows in zip(ROUTES, groups.rows, strict=True):
            hidden = self.op("FastGelu", self.linear(self.op("Gather", flat, rows), f"{name}.up.{route}"))
            results.append(self.linear(hidden, f"{name}.down.{route}"))
        return self.op("Gather", self.op("Squeeze", self.op("Concat", *results, axis=1), np.array([0])), groups.places)

    def syntax_head(self, body: str, labels: dict[str, list[str]]) -> dict[str, str]:
        tags, width = [len(labels["upos"]), len(labels["xpos"])], self.weights["syntax.relation.weight"].shape[1]
        arc_width = (len(self.weights["syntax_feed.down.0.bias"]) - sum(tags)) // 2 - width
        sizes = np.array([*tags, arc_width, arc_width, width, width])
        upos, xpos, query, key, as_dependent, as_head = self.op("Split", body, sizes, outputs=6, axis=-1)
        return {
            "upos": self.op("ArgMax", upos, axis=-1, keepdims=0),
            "xpos": self.op("ArgMax", xpos, axis=-1, keepdims=0),
            "arcs": self.op("FusedMatMul", query, key, transB=1, alpha=arc_width**-0.5),
            "as_dependent": as_dependent,
            "as_head": as_head,
        }
