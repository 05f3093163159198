"""Measure what each part of the student is worth, and cut the rest."""

from copy import deepcopy
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from training.batches import Stream
from training.corpora import Corpora
from training.development import development_scores
from training.pieces import student_pieces
from training.schedule import report
from training.slimming.blocks import measured_blocks
from training.slimming.cuts import cut
from training.slimming.imitation import imitation_losses
from training.slimming.routed import RoutedStudent
from training.slimming.routes import routes_of
from training.student.model import load_student, save_student
from training.student.train import WINDOW_BUDGETS
from training.student.words import Words
from training.text import Text

WORTH_OF_TIME = 0.2  # a hundredth of the time is worth 0.002 of loss; about a sixth goes at that price
STEP_PIECES, MEASURING_STEPS, CHECKING_STEPS = 1024, 200, 16


def slim_student(corpora: Corpora, text: Text, pretrained: Path, student: Path, out: Path) -> None:
    """`student` is the folder that `train_student` wrote."""
    torch.manual_seed(0)
    trained, table, labels, scale = load_student(pretrained, student)
    whole = RoutedStudent(trained, routes_of(corpora.syntax, trained.encoder.piece.num_embeddings))
    model, words = deepcopy(whole), Words(text, table, scale, labels)
    batches = Stream(text, student_pieces).forever(WINDOW_BUDGETS, STEP_PIECES, np.random.default_rng(0))
    cut(model, measured_blocks(model, words, islice(batches, MEASURING_STEPS)), WORTH_OF_TIME)
    save_student(model, table, labels, scale, out)
    with torch.no_grad():
        losses = [imitation_losses(model, whole, words, batch) for batch in islice(batches, CHECKING_STEPS)]
    report("lost to the cuts", {name: sum(own[name] for own in losses) / len(losses) for name in losses[0]})
    report("slim student", development_scores(model.predict, student_pieces, table, corpora))
