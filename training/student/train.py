"""Have the teacher label a large text, and train the student on those labels."""

from collections.abc import Iterable
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from training.annotation import annotate
from training.batches import Stream, Windows
from training.corpora import Corpora
from training.development import development_scores
from training.device import DEVICE, compile_layers, release_memory
from training.heads import Annotation
from training.pieces import TeacherTokenizer, student_pieces
from training.schedule import Optimizer, report, timed_steps
from training.student.loss import Targets, total_loss
from training.student.model import Student, save_student
from training.student.words import Words
from training.teacher.train import load_teacher
from training.text import Document, Text
from training.treebank import Labels

REPEATS = {"semcor": 3, "glosses": 1, "examples": 3, "syntax": 2}  # the teacher is at its best on what it was taught
WINDOW_BUDGETS = (0, 0, 64, 126, 126)
STEP_PIECES, LABELLING_PIECES = 32768, 65536
PEAK_RATE, WEIGHT_DECAY, WARM_UP, MAX_NORM = 5e-4, 0.03, 0.04, 1.0
COMPILING_BATCHES = 5
REPORT_EVERY = 1000


def text_to_label(corpora: Corpora, plain: Iterable[Document]) -> Text:
    """The training corpora without their labels, and the plain text."""
    documents = {name: corpus.documents for name, corpus in corpora.senses.items()}
    documents["syntax"] = corpora.syntax.documents
    return Text(chain(*(documents[name] * times for name, times in REPEATS.items()), plain))


def _label(
    text: Text, windows: Windows, pretrained: Path, labels: Labels, checkpoint: Path
) -> tuple[Annotation, Windows, Tensor, float]:
    """What the teacher says of each word, the windows that it could read, its synsets' vectors, and its scale."""
    teacher, table = load_teacher(pretrained, labels, checkpoint)
    compile_layers(teacher.encoder.layers)
    stream = Stream(text, TeacherTokenizer(pretrained).word_pieces)
    said = annotate(teacher.predict, stream, windows, LABELLING_PIECES)
    return said, stream.fitting(windows), table, teacher.scale.item()


def _optimizer(model: Student) -> Optimizer:
    matrices = [parameter for parameter in model.parameters() if parameter.ndim > 1]
    others = [parameter for parameter in model.parameters() if parameter.ndim <= 1]
    decays = ((matrices, WEIGHT_DECAY), (others, 0.0))
    groups = ({"params": parameters, "weight_decay": decay, "peak": PEAK_RATE} for parameters, decay in decays)
    return Optimizer(groups, WARM_UP, MAX_NORM)


def _distil(
    model: Student, targets: Targets, stream: Stream, windows: Windows, seconds: float, rng: np.random.Generator
) -> int:
    """Returns the number of steps that fitted into the time."""
    # The windows stay as they are: the teacher's heads are places within them.
    batches = chain.from_iterable(stream.epoch(windows, STEP_PIECES, rng) for _ in count())
    compile_layers(model.encoder.layers)
    for batch in islice(batches, COMPILING_BATCHES):
        torch.autograd.backward(total_loss(targets.losses(model, batch)))
    model.zero_grad()
    optimizer, steps = _optimizer(model), 0
    for step, progress in timed_steps(seconds):
        losses = targets.losses(model, next(batches))
        torch.autograd.backward(total_loss(losses))
        optimizer.step(progress)
        if (steps := step + 1) % REPORT_EVERY == 0:
            report(f"student, step {steps}, {progress:.0%}", {name: loss.detach() for name, loss in losses.items()})
    return steps


def train_student(
    corpora: Corpora, text: Text, pretrained: Path, teacher: Path, checkpoint: Path, seconds: float, out: Path
) -> None:
    """`teacher` is the teacher's pretrained folder, and `checkpoint` what `train_teacher` wrote."""
    torch.manual_seed(0)
    rng, labels, stream = np.random.default_rng(0), corpora.syntax.labels(), Stream(text, student_pieces)
    said, windows, table, scale = _label(text, stream.windows(WINDOW_BUDGETS, rng), teacher, labels, checkpoint)
    release_memory()
    report("labelled", {"words": len(text), "windows": len(windows)})
    model = Student(pretrained, labels).to(DEVICE)
    steps = _distil(model, Targets(Words(text, table, scale, labels), said), stream, windows, seconds, rng)
    save_student(model, table, labels, scale, out)
    report(f"student after {steps} steps", development_scores(model.eval().predict, student_pieces, table, corpora))
