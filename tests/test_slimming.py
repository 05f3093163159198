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
from training.slimming.blocks import Moments, measured_blocks
from training.slimming.cuts import cut
from training.slimming.imitation import imitation_losses
from training.slimming.routed import RoutedStudent
from training.slimming.routes import FUNCTION_WORD, MARK, OTHER, routes_of
from training.slimming.surgery import cheap_groups, remove
from training.slimming.waists import Waist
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


@torch.no_grad()
def slimmed(model, blocks, worth):
    model, blocks = deepcopy((model, blocks))
    cut(model, blocks, worth)
    return model, blocks


def test_a_unit_that_is_cut_leaves_its_work_to_its_twin(whole, words, batches):
    model = deepcopy(whole)
    feed = model.each_feed()[0]
    up = feed.up[OTHER]
    with torch.no_grad():
        up.weight[16:], up.bias[16:] = up.weight[:16].repeat(5, 1), up.bias[:16].repeat(5)
    (block,) = (block for block in measured_blocks(model, words, batches) if block.before is up)
    states, routes = torch.randn(50, WIDTH, device=device.DEVICE), device.tensor([OTHER] * 50)
    with torch.no_grad():
        wanted = feed(states, routes)
        order = cheap_groups(block, float("inf"))[0]
        remove(block, order[:80])
    assert sorted(unit % 16 for unit in {*range(96)} - {*order[:80]}) == list(range(16))
    assert (feed(states, routes) - wanted).norm() < 0.05 * wanted.norm()


@torch.no_grad()
def test_a_waist_keeps_what_varies_and_matters():
    torch.manual_seed(0)
    basis = torch.linalg.qr(torch.randn(12, 12)).Q
    signal = (torch.randn(500, 12) * torch.tensor([1.0] * 8 + [0] * 4) + 3) @ basis
    matters = basis[4:]  # so four of the twelve directions both vary and matter
    padded = torch.nn.functional.pad(signal, (0, 1), value=1).double()
    waist = Waist(Moments(padded.T @ padded / len(signal), matters.T @ matters))
    assert waist.harms[4] < 1e-3 < waist.harms[3]
    same = torch.nn.Linear(12, 12)
    same.weight[:], same.bias[:] = torch.eye(12), 0
    for thin in (waist.before(same, 4), waist.after(same, 4)):
        assert thin[0].out_features == 4
        torch.testing.assert_close(thin(signal) @ matters.T, signal @ matters.T, atol=0.01, rtol=0)


def test_the_more_time_is_worth_the_more_is_cut_and_lost(whole, words, batches):
    blocks = measured_blocks(whole, words, batches)
    (same, _), (slim, (heads, *feeds)) = (slimmed(whole, blocks, worth) for worth in (0, 1e3))
    assert 0 < heads.groups < 12
    assert all(0 < block.groups < 48 and block.groups % 16 == 0 for block in feeds)
    losses = [float(total_loss(imitation_losses(own, whole, words, batches[0])).detach()) for own in (same, slim)]
    assert losses[0] == pytest.approx(0, abs=1e-5)
    assert losses[1] > 1e-4
