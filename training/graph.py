"""The slim student as ONNX graphs, built by hand from ONNX Runtime's fused operators."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from polyseme.analysis.encoder import INPUT_NAMES, Floats
from training.heads import ARC_WIDTH
from training.quantization import Calibration, row_steps
from training.slimming.routes import ROUTES

Weights = dict[str, Floats]
Calibrations = dict[str, Calibration]

ATTENTION_HEADS, NORM_EPSILON = 12, 1e-12  # heads before slimming
FUSED = {"Attention", "FastGelu", "FusedMatMul", "MatMulIntegerToFloat", "QAttention"}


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
        self._numbers = count()

    def _name(self, kind: str) -> str:
        return f"{kind}{next(self._numbers)}"

    def op(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        results = [self._name(kind) for _ in range(outputs)]
        domain = "com.microsoft" if kind in FUSED else ""
        self.nodes.append(helper.make_node(kind, names, results, domain=domain, **attributes))
        return results[0] if outputs == 1 else results

    def constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def each_stretch(self, bounds: str, work: Callable[..., str], *values: str) -> str:
        """The sequence of what `work` makes of the values' rows from each bound to the next."""
        outer, self.nodes = self.nodes, []
        number, goes_on, earlier = map(self._name, ("number", "goes_on", "earlier"))
        ends = [self.op("Gather", bounds, self.op("Add", number, np.array([side]))) for side in (0, 1)]
        results = self.op("SequenceInsert", earlier, work(*(self.op("Slice", value, *ends) for value in values)))
        body, self.nodes = self.nodes, outer
        counter = helper.make_tensor_value_info(number, TensorProto.INT64, [])
        flag = helper.make_tensor_value_info(goes_on, TensorProto.BOOL, [])
        old, new = (helper.make_tensor_sequence_value_info(own, TensorProto.FLOAT, None) for own in (earlier, results))
        step = helper.make_graph(body, self._name("step"), [counter, flag, old], [flag, new])
        stretches = self.op("Sub", self.op("Size", bounds), np.int64(1))
        return self.op("Loop", stretches, "", self.op("SequenceEmpty"), body=step)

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
    """The student over windows laid end to end. Only attention and arcs go window by window.

    Int8 takes its scales from what each linear layer has `seen`, not from the batch, so no window can sway another.
    Without that the graph is float32, and gives those layers' inputs as outputs.
    """

    def __init__(self, weights: Weights, labels: dict[str, list[str]], seen: Calibrations | None = None) -> None:
        super().__init__({name: (TensorProto.INT64, [f"{name} length"]) for name in INPUT_NAMES})
        self.weights, self.seen = weights, seen
        routes = self.op("Cast", self.op("Gather", weights["routes"].astype(np.int8), "pieces"), to=TensorProto.INT64)
        state, groups = self.embed(), self.groups(routes)
        for layer in range(sum(name.endswith("qkv.bias") for name in weights)):
            name = f"encoder.layers.{layer}"
            state = self.norm(self.linear(self.attention(state, f"{name}.qkv"), f"{name}.out"), state, f"{name}.norm1")
            state = self.norm(self.feed(state, groups, f"feeds.{layer}"), state, f"{name}.norm2")
        words = self.op("Add", *(self.op("Gather", state, side) for side in ("first", "last")))
        words = self.op("Mul", words, np.float32(0.5))
        groups = self.groups(self.op("Gather", routes, "last"))
        vectors = self.op("Add", self.linear(words, "direct"), self.feed(words, groups, "sense_feed"))
        self.outputs["vectors"] = self.op("LpNormalization", vectors, axis=-1)
        self.outputs |= self.syntax_head(self.feed(words, groups, "syntax_feed"), labels)

    def groups(self, routes: str) -> Groups:
        found = (self.op("NonZero", self.op("Equal", routes, np.int64(route))) for route in ROUTES)
        rows = [self.op("Squeeze", own, np.array([0])) for own in found]
        order = self.op("Concat", *rows, axis=0)
        _, places = self.op("TopK", order, self.op("Shape", order), outputs=2, largest=0)
        return Groups(rows, places)

    def embed(self) -> str:
        table = self.weights["encoder.piece.weight"]
        steps = row_steps(table, 127)[:, None]
        levels = np.round(table / steps).astype(np.int8)
        pieces = self.op("Cast", self.op("Gather", levels, "pieces"), to=TensorProto.FLOAT)
        pieces = self.op("Mul", pieces, self.op("Gather", steps, "pieces"))
        pieces = self.op("Add", pieces, self.op("Gather", self.weights["encoder.shape"], "shapes"))
        return self.norm(pieces, self.op("Gather", self.weights["encoder.position"], "places"), "encoder.norm")

    def norm(self, x: str, residual: str, name: str) -> str:
        gain, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", self.op("Add", x, residual), gain, bias, epsilon=NORM_EPSILON)

    def _parameters(self, name: str) -> tuple[Floats, Floats]:
        weight = self.weights[f"{name}.weight"]
        return weight, self.weights.get(f"{name}.bias", np.zeros(len(weight), np.float32))

    def linear(self, x: str, name: str) -> str:
        if f"{name}.0.weight" in self.weights:  # two thin layers, with a waist between them
            return self.linear(self.linear(x, f"{name}.0"), f"{name}.1")
        weight, bias = self._parameters(name)
        if self.seen is None:
            self.outputs[name] = x
            return self.op("Add", self.op("MatMul", x, weight.T.copy()), bias)
        (step, zero), (levels, steps) = self.seen[name].input_scale(), self.seen[name].rounded(weight)
        return self.op(
            "MatMulIntegerToFloat", self.op("QuantizeLinear", x, step, zero), levels, step, steps, zero, "", bias
        )

    def attention(self, x: str, name: str) -> str:
        weight, bias = self._parameters(name)
        heads = len(weight) * ATTENTION_HEADS // (3 * weight.shape[1])
        if self.seen is None:
            self.outputs[name] = x
            operator: tuple[Any, ...] = ("Attention", weight.T.copy(), bias)
        else:
            (step, zero), (levels, steps) = self.seen[name].input_scale(), self.seen[name].rounded(weight)
            x, operator = self.op("QuantizeLinear", x, step, zero), ("QAttention", levels, bias, step, steps, "", zero)

        def attend(window: str) -> str:
            return self.op(operator[0], self.op("Unsqueeze", window, np.array([0])), *operator[1:], num_heads=heads)

        joined = self.op("ConcatFromSequence", self.each_stretch("piece_bounds", attend, x), axis=1)
        return self.op("Squeeze", joined, np.array([0]))

    def feed(self, x: str, groups: Groups, name: str) -> str:
        """Each row through its route's own network."""
        results = []
        for route, rows in zip(ROUTES, groups.rows, strict=True):
            hidden = self.op("FastGelu", self.linear(self.op("Gather", x, rows), f"{name}.up.{route}"))
            results.append(self.linear(hidden, f"{name}.down.{route}"))
        return self.op("Gather", self.op("Concat", *results, axis=0), groups.places)

    def syntax_head(self, body: str, labels: dict[str, list[str]]) -> dict[str, str]:
        tags, width = [len(labels["upos"]), len(labels["xpos"])], self.weights["syntax.relation.weight"].shape[1]
        sizes = np.array([*tags, ARC_WIDTH, ARC_WIDTH, width, width])
        upos, xpos, query, key, as_dependent, as_head = self.op("Split", body, sizes, outputs=6, axis=-1)
        arcs = partial(self.op, "FusedMatMul", transB=1, alpha=ARC_WIDTH**-0.5)
        return {
            "upos": self.op("ArgMax", upos, axis=-1, keepdims=0),
            "xpos": self.op("ArgMax", xpos, axis=-1, keepdims=0),
            "arcs": self.each_stretch("slot_bounds", arcs, query, key),
            "as_dependent": as_dependent,
            "as_head": as_head,
        }
