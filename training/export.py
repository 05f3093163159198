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
import onnxruntime
import spacy
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file
from spacy.attrs import ORTH

from polyseme.analysis.encoder import model_inputs
from polyseme.analysis.words import split_words
from polyseme.lexicon import Synset
from polyseme.lexicon.tables import tables

Weights = dict[str, NDArray[np.float32]]

ATTENTION_HEADS, NORM_EPSILON = 12, 1e-12
# Processors without VNNI add pairs of 8-bit products in 16 bits. Weights within ±64 cannot overflow that sum.
WEIGHT_LEVELS = 64
TAMED_QUANTILE, TAMING = 0.9, 0.7
FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "Gelu"}


def quantize(rows: NDArray[np.float32], levels: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers within ±levels, and each row's step."""
    steps = np.abs(rows).max(1).clip(1e-12) / levels
    return np.round(rows / steps[:, None]).astype(np.int8), steps.astype(np.float32)


class Graph:
    """The student over one unpadded window, in ONNX Runtime's fused int8 operators.

    `peaks` has the largest input that each channel of each linear layer meets. Without it the graph is float32,
    and gives those inputs as further outputs.
    """

    def __init__(self, weights: Weights, labels: dict[str, list[str]], peaks: Weights | None = None) -> None:
        self.weights, self.peaks, self.nodes, self.constants, self.outputs = weights, peaks, [], [], {}
        state = self.embed()
        for layer in range(sum(name.endswith("qkv.bias") for name in weights)):
            state = self.layer(state, f"encoder.layers.{layer}")
        ends = [self.op("Gather", state, side, axis=1) for side in ("first", "last")]
        words = self.op("Mul", self.op("Add", *ends), np.float32(0.5))
        words = self.op("Squeeze", words, np.array([0]))
        self.outputs |= {"vectors": self.sense_head(words)} | self.syntax_head(words, labels)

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
        weight = self.weights[f"{name}.weight"]
        bias = self.weights.get(f"{name}.bias", np.zeros(len(weight), np.float32))
        if self.peaks is None:
            self.outputs[name] = x
            return self.op("Add", self.op("MatMul", x, weight.T.copy()), bias)
        if name.startswith("encoder") and name.endswith((".up", ".down")):
            # A few channels are ten times the rest and would set the scale of all. Move their size to the weights.
            shrink = (self.peaks[name] / np.quantile(self.peaks[name], TAMED_QUANTILE)).clip(1) ** TAMING
            x, weight = self.op("Mul", x, (1 / shrink).astype(np.float32)), weight * shrink
        levels, steps = quantize(weight, WEIGHT_LEVELS)
        return self.op("DynamicQuantizeMatMul", x, levels.T.copy(), steps, "", bias)

    def norm(self, x: str, residual: str, name: str) -> str:
        gain, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", self.op("Add", x, residual), gain, bias, epsilon=NORM_EPSILON)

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


def measure_peaks(weights: Weights, labels: dict[str, list[str]]) -> Weights:
    """Run the float32 student over some of WordNet's examples."""
    graph = Graph(weights, labels)
    session = onnxruntime.InferenceSession(graph.model().SerializeToString())
    names = [name for name in graph.outputs if name.startswith("encoder")]
    examples = [example for row in range(0, len(tables().offset), 100) for example in Synset(row).examples]
    peaks: Weights = {}
    for start in range(0, len(examples), 2):
        text = " ".join(f"{example.capitalize()}." for example in examples[start : start + 2])
        inputs = model_inputs([word.form for word in split_words(text)])
        for name, values in zip(names, session.run(names, inputs), strict=True):
            peaks[name] = np.maximum(np.abs(values[0]).max(0), peaks.get(name, 0))
    return peaks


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
    peaks = measure_peaks(weights, labels["labels"])
    onnx.save(Graph(weights, labels["labels"], peaks).model(), out / "encoder.onnx")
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
