"""Made-up corpora and tiny random pretrained models, laid out as `python -m training` takes them."""

import json
import shutil

import numpy as np
from safetensors.numpy import save_file

from polyseme.analysis import MODEL

# A tagged token is text/lemma/sense.
SENTENCES = [
    "She sat/sit/2:35:00:: on the bank/bank/1:17:01:: of the river/river/1:17:00:: .",
    "The bank/bank/1:14:00:: turned_down/turn_down/2:40:00:: the loan/loan/1:21:00:: .",
]
TREE = [
    ("The", "DET", "DT", 2, "det"),
    ("bank", "NOUN", "NN", 3, "nsubj"),
    ("closed", "VERB", "VBD", 0, "root"),
    (".", "PUNCT", ".", 3, "punct"),
]
GLOSS = {
    "synset": "09213565-n",
    "tokens": ["sloping", "land", ";", '"', "a", "bank", '"'],
    "part": ["def", "def", "def", "def", "ex", "ex", "ex"],
    "tags": [{"idx": [1], "keys": ["land%1:17:00::"]}, {"idx": [5], "keys": ["bank%1:17:01::"]}],
}


def _token(token):
    text, *tag = token.split("/")
    return f'<wf lemma="{tag[0]}" lexsn="{tag[1]}">{text}</wf>' if tag else f"<wf>{text}</wf>"


def write_semcor(folder):
    sentences = "".join(f"<s>{''.join(map(_token, sentence.split()))}</s>" for sentence in SENTENCES)
    (folder / "brown1" / "tagfiles").mkdir(parents=True)
    for name in ("br-a01", "br-a12"):  # the second is a development document
        (folder / "brown1" / "tagfiles" / f"{name}.xml").write_text(f"<contextfile>{sentences}</contextfile>")


def write_treebank(folder):
    rows = "".join(
        f"{number}\t{form}\t_\t{upos}\t{xpos}\t_\t{head}\t{relation}\t_\t_\n"
        for number, (form, upos, xpos, head, relation) in enumerate(TREE, 1)
    )
    folder.mkdir()
    for part in ("train", "dev"):
        (folder / f"en_ewt-ud-{part}.conllu").write_text(f"# newdoc id = a\n{rows}\n{rows}\n")


def write_weights(folder, pieces, width, layers):
    matrices = {"word": pieces, "position": 514, "token_type": 1}
    shapes = {f"embeddings.{name}_embeddings.weight": (rows, width) for name, rows in matrices.items()}
    norms = ["embeddings.LayerNorm"]
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        square = ("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense")
        linear = dict.fromkeys(square, (width, width))
        linear |= {"intermediate.dense": (4 * width, width), "output.dense": (width, 4 * width)}
        for name, shape in linear.items():
            shapes |= {f"{layer}.{name}.weight": shape, f"{layer}.{name}.bias": shape[:1]}
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
    rng = np.random.default_rng(0)
    weights = {name: rng.normal(0, 0.1, shape) for name, shape in shapes.items()}
    for norm in norms:
        weights |= {f"{norm}.weight": np.ones(width), f"{norm}.bias": np.zeros(width)}
    folder.mkdir()
    save_file({name: values.astype(np.float32) for name, values in weights.items()}, folder / "model.safetensors")


def write_inputs(folder):
    """Returns the command's options. Both models use the tagger's own pieces."""
    write_semcor(folder / "semcor")
    write_treebank(folder / "ewt")
    (folder / "glosses").write_text(json.dumps(GLOSS) + "\n")
    (folder / "text").write_text("The bank closed. Dr. Lee didn't mind.\n\nShe turned the loan down.\n")
    (folder / "tokens").write_text("The river rose .\nIt flooded the bank .\n\nWe sat down .\n")
    for name, width, layers in (("teacher", 16, 1), ("student", 24, 7)):
        write_weights(folder / name, 30522, width, layers)
        shutil.copy(MODEL / "tokenizer.json", folder / name)
    names = ("semcor", "glosses", "ewt", "text", "tokens", "teacher", "student", "work", "out")
    return {f"--{name}": folder / name for name in names}
