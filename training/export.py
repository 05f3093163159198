"""Write a trained student as the package's model files.

usage: python -m training.export STUDENT_FOLDER TOKENIZER.json OUT_FOLDER
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import spacy
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file
from spacy.attrs import ORTH

Weights = dict[str, NDArray[np.float32]]

ATTENTION_HEADS, NORM_EPSILON = 12, 1e-12
# Processors without VNNI add pairs of 8-bit products in 16 bits. Weights within ±64 cannot overflow that sum.
WEIGHT_LEVELS = 64
FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "SkipLayerNormalization", "Gelu"}


def quantize(rows: NDArray[np.float32], levels: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers within ±levels, and each row's step."""
    steps = np.abs(rows).max(1).clip(1e-12) / levels
    return np.round(rows / steps[:, None]).astype(np.int8), steps.astype(np.float32)


class Graph:
    """The student over one unpadded window, in ONNX Runtime's fused int8 operators."""

    def __init__(self, weights: Weights, labels: dict[str, list[str]]) -> None:
        self.weights, self.nodes, self.constants = weights, [], []
        state = self.embed()
        for layer in range(sum(name.endswith("qkv.bias") for name in weights)):
            state = self.layer(state, f"encoder.layers.{layer}")
        ends = [self.op("Gather", state, side, axis=1) for side in ("first", "last")]
        words = self.op("Mul", self.op("Add", *ends), np.float32(0.5))
        words = self.op("Squeeze", words, np.array([0]))
        self.outputs = {"vectors": self.sense_head(words)} | self.syntax_head(words, labels)

    def op(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        results = [f"{kind}{len(self.nodes)}.{i}" for i in range(outputs)]
        domain = "com.microsoft" if kind in FUSED else ""
        self.nodes.append(helper.make_node(kind, names, results, domain=domain, **attributes))
        return results[0] if outputs == 1 else results

    def constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def linear(self, x: str, name: str) -> str:
        levels, steps = quantize(self.weights[f"{name}.weight"], WEIGHT_LEVELS)
        bias = self.weights.get(f"{name}.bias", np.zeros_like(steps))
        return self.op("DynamicQuantizeMatMul", x, levels.T.copy(), steps, "", bias)

    def norm(self, x: str, residual: str, name: str) -> str:
        gain, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("SkipLayerNormalization", x, residual, gain, bias, epsilon=NORM_EPSILON)

    def embed(self) -> str:
        levels, steps = quantize(self.weights["encoder.piece.weight"], 127)
        pieces = self.op("Cast", self.op("Gather", levels, "pieces"), to=TensorProto.FLOAT)
        pieces = self.op("Mul", pieces, self.op("Gather", steps[:, None], "pieces"))
        pieces = self.op("Add", pieces, self.op("Gather", self.weights["encoder.shape"], "shapes"))
        places = self.op("Slice", self.weights["encoder.position"], np.array([0]), self.op("Shape", "pieces"))
        return self.norm(*(self.op("Unsqueeze", x, np.array([0])) for x in (pieces, places)), "encoder.norm")

    def layer(self, x: str, name: str) -> str:
        query, key, value = self.op("Split", self.linear(x, f"{name}.qkv"), outputs=3, axis=-1, num_outputs=3)
        seen = self.op("MultiHeadAttention", query, key, value, num_heads=ATTENTION_HEADS)
        x = self.norm(self.linear(seen, f"{name}.out"), x, f"{name}.norm1")
        hidden = self.op("Gelu", self.linear(x, f"{name}.up"))
        return self.norm(self.linear(hidden, f"{name}.down"), x, f"{name}.norm2")

    def sense_head(self, words: str) -> str:
        hidden = self.op("Gelu", self.linear(words, "sense.up"))
        vectors = self.op("Add", self.linear(words, "sense.direct"), self.linear(hidden, "sense.down"))
        return self.op("LpNormalization", vectors, axis=-1)

    def syntax_head(self, words: str, labels: dict[str, list[str]]) -> dict[str, str]:
        body = self.linear(self.op("Gelu", self.linear(words, "syntax.body.1")), "syntax.body.4")
        tags, width = [len(labels["upos"]), len(labels["xpos"])], self.weights["syntax.relation.weight"].shape[1]
        arc_width = (len(self.weights["syntax.body.4.bias"]) - sum(tags)) // 2 - width
        sizes = np.array([*tags, arc_width, arc_width, width, width])
        upos, xpos, query, key, as_dependent, as_head = self.op("Split", body, sizes, outputs=6, axis=-1)
        return {
            "upos": self.op("ArgMax", upos, axis=-1, keepdims=0),
            "xpos": self.op("ArgMax", xpos, axis=-1, keepdims=0),
            "arcs": self.op("Gemm", query, key, transB=1, alpha=arc_width**-0.5),
            "as_dependent": as_dependent,
            "as_head": as_head,
        }

    def model(self) -> onnx.ModelProto:
        nodes = self.nodes + [helper.make_node("Identity", [made], [name]) for name, made in self.outputs.items()]
        lengths = {"pieces": "pieces", "shapes": "pieces", "first": "slots", "last": "slots"}
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [size]) for name, size in lengths.items()]
        outputs = [helper.make_empty_tensor_value_info(name) for name in self.outputs]
        graph = helper.make_graph(nodes, "polyseme", inputs, outputs, self.constants)
        operators = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=9)


def read_student(folder: Path) -> Weights:
    stored = load_file(folder / "encoder.safetensors")
    return {name.replace(".6.", "."): values.astype(np.float32) for name, values in stored.items()}


def word_rules() -> dict[str, Any]:
    """The rules of spaCy's English tokenizer, frozen with the model that learned from its words."""
    tokenizer = spacy.blank("en").tokenizer
    finders = {
        "prefix": tokenizer.prefix_search,
        "suffix": tokenizer.suffix_search,
        "infix": tokenizer.infix_finditer,
        "url": tokenizer.url_match,
    }
    special = {text: [word[ORTH] for word in words] for text, words in tokenizer.rules.items() if text.strip()}
    return {name: find.__self__.pattern for name, find in finders.items()} | {"special": special}


def export(student: Path, tokenizer: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    weights, labels = read_student(student), json.loads((student / "labels.json").read_text())
    onnx.save(Graph(weights, labels["labels"]).model(), out / "encoder.onnx")
    parser = {name: weights[f"syntax.{name}"] for name in ("distance", "relation.weight", "relation.bias")}
    np.savez(out / "parser.npz", **parser)
    senses = np.load(student / "senses.npy")
    np.save(out / "senses.npy", senses)
    np.save(out / "sense-lengths.npy", np.linalg.norm(senses.astype(np.float32), axis=1))
    (out / "labels.json").write_text(json.dumps(labels))
    (out / "words.json").write_text(json.dumps(word_rules()))
    shutil.copyfile(tokenizer, out / "tokenizer.json")


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
