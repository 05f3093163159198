"""Cut the student, then teach it to say again what it said when whole."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from training.batches import Batch, Stream
from training.corpora import Corpora
from training.development import development_scores
from training.pieces import student_pieces
from training.schedule import Optimizer, report, timed_steps
from training.slimming.imitation import imitation_losses
from training.slimming.routed import RoutedStudent
from training.slimming.routes import routes_of
from training.slimming.surgery import blocks_of, cut, measure
from training.student.loss import total_loss
from training.student.model import load_student, save_student
from training.student.train import WINDOW_BUDGETS
from training.student.words import Words
from training.text import Text

SHARE_CUT = 0.21  # of the time that the layers and heads take
STEP_PIECES, MEASURING_STEPS = 1024, 300
PEAK_RATE, WARM_UP, MAX_NORM = 5e-5, 0.03, 1.0
REPORT_EVERY = 100


def _mend(model: RoutedStudent, whole: RoutedStudent, words: Words, batches: Iterator[Batch], seconds: float) -> None:
    model.encoder.piece.requires_grad_(False)  # a short run would move only the frequent pieces
    learning = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = Optimizer([{"params": learning, "weight_decay": 0.0, "peak": PEAK_RATE}], WARM_UP, MAX_NORM)
    means: Counter[str] = Counter()
    for step, progress in timed_steps(seconds):
        losses = imitation_losses(model, whole, words, next(batches))
        torch.autograd.backward(total_loss(losses))
        optimizer.step(progress)
        means.update({name: loss.item() / REPORT_EVERY for name, loss in losses.items()})
        if (step + 1) % REPORT_EVERY == 0:
            report(f"mending, step {step + 1}, {progress:.0%}", means)
            means.clear()


def slim_student(corpora: Corpora, text: Text, pretrained: Path, student: Path, seconds: float, out: Path) -> None:
    """`student` is the folder that `train_student` wrote."""
    torch.manual_seed(0)
    trained, table, labels, scale = load_student(pretrained, student)
    whole = RoutedStudent(trained, routes_of(corpora.syntax, trained.encoder.piece.num_embeddings))
    model, words = deepcopy(whole), Words(text, table, scale, labels)
    batches = Stream(text, student_pieces).forever(WINDOW_BUDGETS, STEP_PIECES, np.random.default_rng(0))
    cut(model, measure(model, words, islice(batches, MEASURING_STEPS)), SHARE_CUT)
    print(f"heads and units left: {[block.groups for block in blocks_of(model)]}", flush=True)
    _mend(model, whole, words, batches, seconds)
    save_student(model, table, labels, scale, out)
    report("slim student", development_scores(model.predict, student_pieces, table, corpora))
