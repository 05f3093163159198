"""Routing and cutting a tiny random student."""

from copy import deepcopy

import numpy as np
import pytest

pytest.importorskip("torch")
pytest.importorskip("safetensors")
pytest.importorskip("onnx")

import torch
from toy_training import TREE, write_weights

from polyseme.analysis.pieces import END, pieces_of
from polyseme.lexicon import Synset
from polyseme.lexicon.tables import tables
from training import device
from training.batches import Stream
from training.heads import SENSE_WIDTH
from training.pieces import student_pieces
from training.slimming.imitation import imitation_losses
from training.slimming.routed import RoutedStudent
from training.slimming.routes import FUNCTION_WORD, MARK, OTHER, routes_of
from training.slimming.surgery import blocks_of, cut, measure
from training.student.loss import total_loss
from training.student.model import Student
from training.student.words import Words
from training.text import Text
from training.treebank import Treebank

VOCABULARY, WIDTH = 30522, 24
FORMS, UPOS, XPOS, _, RELATIONS = (list(column) * 5 for column in zip(*TREE, strict=True))
TREEBANK = Treebank([[FORMS]], {"upos": UPOS, "xpos": XPOS, "relation": RELATIONS}, [])


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("slimming") / "student"
    write_weights(folder, VOCABULARY, WIDTH, 1)
    return Student(folder, TREEBANK.labels()).to(device.DEVICE)


@pytest.fixture(scope="module")
def whole(student):
    return RoutedStudent(student, routes_of(TREEBANK, VOCABULARY))


@pytest.fixture(scope="module")
def text():
    return Text([[[*example.split(), "."]] for row in range(83_000, 83_300) for example in Synset(row).examples])


@pytest.fixture(scope="module")
def batches(text):
    stream, rng = Stream(text, student_pieces), np.random.default_rng(0)
    return list(stream.epoch(stream.windows([0], rng), 1000, rng))


@pytest.fixture(scope="module")
def words(text):
    table = torch.nn.functional.normalize(torch.randn(len(tables().offset), SENSE_WIDTH, device=device.DEVICE))
    return Words(text, table, 30, TREEBANK.labels())


def test_pieces_are_routed_by_their_tags_and_unknown_ones_get_the_widest_network(whole):
    pieces = [pieces_of(word)[0][0] for word in (".", "the", "bank", "zebra")]
    assert whole.routes[[END, *pieces]].tolist() == [MARK, MARK, FUNCTION_WORD, OTHER, OTHER]


@pytest.mark.skipif(device.ON_GPU, reason="the student predicts in half precision there")
def test_routing_alone_changes_nothing(student, whole, batches):
    batch = batches[0]
    wanted, found = student.predict(batch), whole.predict(batch)
    for part in wanted:
        torch.testing.assert_close(found[part][batch.real], wanted[part][batch.real])


def test_a_unit_that_is_cut_leaves_its_work_to_its_twin(whole, words, batches):
    twinned = deepcopy(whole)
    up = twinned.each_feed()[0].pairs[OTHER][0]
    with torch.no_grad():
        up.weight[16:], up.bias[16:] = up.weight[:16].repeat(5, 1), up.bias[:16].repeat(5)
    model = deepcopy(twinned)
    cut(model, measure(model, words, batches), 0.55)
    before, after = twinned.each_feed()[0], model.each_feed()[0]
    assert after.pairs[OTHER][0].out_features <= 48
    states, routes = torch.randn(50, WIDTH, device=device.DEVICE), device.tensor([OTHER] * 50)
    wanted = before(states, routes)
    assert (after(states, routes) - wanted).norm() < 0.05 * wanted.norm()


def test_a_deep_cut_takes_heads_too_and_leaves_whole_kernels(whole, words, batches):
    model = deepcopy(whole)
    cut(model, measure(model, words, batches), 0.6)
    heads, *feeds = blocks_of(model)
    assert 0 < heads.groups < 12
    assert all(block.groups > 0 and block.groups % 16 == 0 for block in feeds)
    assert 0 < total_loss(imitation_losses(model, whole, words, batches[0])) < 1
