"""The whole recipe at toy size on a CPU, and the parts of it that need PyTorch."""

import contextlib
import io
import json
import subprocess
import sys
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

pytest.importorskip("torch")
pytest.importorskip("safetensors")
pytest.importorskip("onnx")
pytest.importorskip("spacy")

import torch
from toy_training import TREE, write_inputs

from polyseme import lookup
from polyseme.analysis import MODEL
from polyseme.analysis.encoder import model_inputs
from polyseme.errors import PolysemeError
from training import device, inventory, recipe, schedule
from training.__main__ import app
from training.batches import Stream
from training.choices import Choices
from training.instances import Instance
from training.pieces import student_pieces
from training.slimming import slim
from training.student import train as student_training
from training.student.model import save_student
from training.teacher import train as teacher_training
from training.teacher.loss import Candidates, hardest
from training.text import Text

TAG_WITH_MODEL = """
import json, pathlib, sys
import polyseme.analysis
polyseme.analysis.MODEL = pathlib.Path(sys.argv[1])
import polyseme
from polyseme.analysis.encoder import encoder
document = polyseme.load().tag(sys.argv[2])
vectors = encoder().encode([token.text for token in document.tokens]).vectors
keys = [mention.sense.key for mention in document.mentions]
print(json.dumps({"tokens": document.tokens, "keys": keys, "vectors": vectors.tolist()}))
"""


def train(options, *flags):
    app([*(str(part) for option in options.items() for part in option), *flags], standalone_mode=False)


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    return write_inputs(tmp_path_factory.mktemp("training"))


@pytest.fixture(scope="module")
def saved():
    """What the slimming stage saves: the model first."""
    return []


@pytest.fixture(scope="module")
def log(options, saved):
    """Runs the recipe on little of WordNet's text, at high rates, by a clock on which each step takes a second."""
    synsets = [sense.synset for word in ("bank", "turn down") for sense in lookup(word)]
    glosses = [f"{row % 997}" for row in range(len(inventory.synsets()))]
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(io.StringIO()) as printed:
        patch.setattr(schedule, "monotonic", count().__next__)
        patch.setattr(inventory, "synsets", lambda: synsets)
        patch.setattr(inventory, "glosses", lambda: (glosses, glosses))
        patch.setattr(teacher_training, "SELECT_FROM_STEP", 20)
        patch.setattr(teacher_training, "HEAD_RATE", 1e-2)
        patch.setattr(teacher_training, "SYNTAX_EVERY", 1)
        patch.setattr(student_training, "PEAK_RATE", 5e-3)
        patch.setattr(student_training, "STEP_PIECES", 400)
        patch.setattr(slim, "STEP_PIECES", 400)
        patch.setattr(slim, "MEASURING_STEPS", 5)
        patch.setattr(slim, "save_student", lambda *own: saved.extend(own) or save_student(*own))
        train(options | {"--teacher-seconds": 60, "--student-seconds": 120})
    return printed.getvalue()


@pytest.fixture(scope="module")
def tagged(options, log):
    command = [sys.executable, "-c", TAG_WITH_MODEL, options["--out"], "The bank closed."]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def test_the_recipe_writes_every_file_of_the_shipped_model(options, log):
    assert {path.name for path in options["--out"].iterdir()} == {path.name for path in MODEL.iterdir()}
    assert np.load(options["--out"] / "senses.npy").shape == np.load(MODEL / "senses.npy", mmap_mode="r").shape


def test_the_teacher_learns_its_corpora(log):
    assert "teacher after 69 steps: senses 100, verbs 100, UPOS 100, UAS 100, LAS 100" in log


def test_the_exported_student_tags_as_the_treebank_taught(tagged):
    assert [(text, upos, xpos) for _, text, _, _, upos, xpos, *_ in tagged["tokens"]] == [word[:3] for word in TREE]
    assert any(key.startswith("bank%") for key in tagged["keys"])


def test_the_exported_student_agrees_with_the_trained_one(saved, tagged):
    student = saved[0]
    batch = Stream(Text([[[word[0] for word in TREE]]]), student_pieces).batch(np.array([[0, len(TREE)]]))
    vectors = student.to(device.DEVICE).predict(batch)["vector"][batch.real].detach().cpu().numpy()
    assert len(student.encoder.layers) == 6
    assert (vectors * tagged["vectors"][1:]).sum(1).min() > 0.99


@pytest.mark.parametrize(("flag", "trained"), [("--reuse-teacher", ["train_student"]), ("--reuse-student", [])])
def test_what_is_kept_is_not_trained_again_and_the_weights_are_refitted(options, monkeypatch, tmp_path, flag, trained):
    last = ["slim_student", "export", "_fit_weights"]
    calls = []
    monkeypatch.setattr(recipe, "MODEL", tmp_path)
    monkeypatch.setattr(recipe, "_check", lambda _: None)
    for stage in ("read_corpora", "text_to_label", "train_teacher", "train_student", *last):
        corpora = SimpleNamespace(senses={})
        monkeypatch.setattr(recipe, stage, lambda *_, stage=stage, corpora=corpora: calls.append(stage) or corpora)
    train(options | {"--out": tmp_path}, flag)
    assert calls == ["read_corpora", "text_to_label", *trained, *last]


def test_a_failed_refit_says_how_to_finish(monkeypatch, tmp_path):
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, 1))
    with pytest.raises(PolysemeError, match=r"finish with `python -m training\.fit_weights"):
        recipe._fit_weights(tmp_path)


def test_a_cpu_never_replaces_the_shipped_model(options, monkeypatch, tmp_path):
    monkeypatch.setattr(device, "ON_GPU", False)
    monkeypatch.setattr(recipe, "MODEL", tmp_path)
    with pytest.raises(PolysemeError, match="no GPU"):
        train(options | {"--out": tmp_path})


def test_missing_inputs_are_refused_before_any_training(options, tmp_path):
    with pytest.raises(PolysemeError, match="give --text or --tokens"):
        train({name: path for name, path in options.items() if name not in ("--text", "--tokens")})
    with pytest.raises(PolysemeError, match=r"has no model\.safetensors"):
        train(options | {"--student": tmp_path})
    with pytest.raises(PolysemeError, match="leave out --reuse-teacher"):
        train(options | {"--work": tmp_path}, "--reuse-teacher")
    with pytest.raises(PolysemeError, match="leave out --reuse-student"):
        train(options | {"--work": tmp_path}, "--reuse-student")


def test_a_batch_holds_what_the_tagger_would_feed_the_model():
    sentences = [["NASA", "'s", "iPhone", "3", "antidisestablishmentarianism", "!"], ["Go"]]
    stream = Stream(Text([sentences]), student_pieces)
    batch = stream.batch(stream.windows([0], np.random.default_rng(0)))
    for row, words in enumerate(sentences):
        expected = model_inputs(words)
        assert int(batch.mask[row].sum()) == len(expected.pieces)
        for name, values in expected._asdict().items():
            assert getattr(batch, name)[row, : len(values)].tolist() == values


def test_windows_keep_sentences_whole_and_documents_apart():
    stream = Stream(Text([[["a"] * 3] * 3, [["a"] * 2], [["a"] * 600]]), student_pieces)
    windows = stream.windows([7], np.random.default_rng(0))
    assert windows.tolist() == [[0, 6], [6, 9], [9, 11], [11, 611]]
    read = [batch.words[batch.real].tolist() for batch in stream.epoch(windows, 8, np.random.default_rng(0))]
    assert sorted(word for words in read for word in words) == list(range(11))


def test_selection_keeps_the_gold_glosses_and_the_hardest_rivals():
    torch.manual_seed(0)
    choices = Choices.of([Instance([0], list(range(10, 20)), [10])])
    scores = device.tensor([[-90.0, 0, 0, 90, 0, 90, 0, 90, 0, 0]])
    kept = hardest(Candidates.of(choices), scores, choices)
    assert sorted(kept.rows.tolist()) == [10, 13, 15, 17]
    assert kept.rows[kept.columns[kept.present]].tolist() == choices.candidates[kept.present].tolist()
