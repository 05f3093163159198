"""Write a slim student as the package's model files.

usage: python -m training.export SLIM_FOLDER TOKENIZER.json OUT_FOLDER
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
from safetensors.numpy import load_file
from spacy.attrs import ORTH

from polyseme.analysis.encoder import end_to_end, model_inputs
from polyseme.analysis.words import split_words
from polyseme.lexicon import Synset
from polyseme.lexicon.tables import tables
from training.graph import Calibrations, EncoderGraph, RelationGraph, Weights
from training.quantization import Calibration

EVERY, EXAMPLES_A_WINDOW, WINDOWS_A_PASS = 10, 8, 4  # of WordNet's examples


def calibrate(weights: Weights, labels: dict[str, list[str]]) -> Calibrations:
    """Run the float32 student over some of WordNet's examples."""
    graph = EncoderGraph(weights, labels)
    session = onnxruntime.InferenceSession(graph.model().SerializeToString())
    seen = {name: Calibration() for name in graph.outputs if f"{name}.weight" in weights}
    examples = [example for row in range(0, len(tables().offset), EVERY) for example in Synset(row).examples]
    texts = (" ".join(f"{own.capitalize()}." for own in some) for some in _groups(examples, EXAMPLES_A_WINDOW))
    for windows in _groups([model_inputs([word.form for word in split_words(text)]) for text in texts], WINDOWS_A_PASS):
        for own, inputs in zip(seen.values(), session.run(list(seen), end_to_end(windows)), strict=True):
            own.add(inputs)
    return seen


def _groups(items: list[Any], size: int) -> list[list[Any]]:
    """Each is drawn from all over the list, which in WordNet's order goes by topic."""
    count = len(items) // size
    return [items[first::count][:size] for first in range(count)]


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
    seen = calibrate(weights, labels["labels"])
    onnx.save(EncoderGraph(weights, labels["labels"], seen).model(), out / "encoder.onnx")
    onnx.save(RelationGraph(weights, labels["labels"]["relation"]).model(), out / "relations.onnx")
    np.save(out / "distances.npy", weights["syntax.distance"])
    senses = np.load(student / "senses.npy")
    np.save(out / "senses.npy", senses)
    np.save(out / "sense-lengths.npy", np.linalg.norm(senses.astype(np.float32), axis=1))
    (out / "labels.json").write_text(json.dumps(labels))
    (out / "words.json").write_text(json.dumps(word_rules()))
    shutil.copyfile(tokenizer, out / "tokenizer.json")


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
