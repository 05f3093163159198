"""Fine-tune the teacher on the labelled corpora."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from training import inventory
from training.batches import Batch, Stream
from training.choices import Choices
from training.corpora import Corpora
from training.development import development_scores
from training.device import DEVICE, compile_layers, half_precision, tensor
from training.instances import SenseCorpus
from training.pieces import TeacherTokenizer
from training.schedule import Optimizer, report, timed_steps
from training.teacher.glosses import Glosses
from training.teacher.loss import sense_loss
from training.teacher.model import Teacher
from training.text import Text
from training.treebank import Labels, Treebank

TURNS = ("semcor", "glosses", "semcor", "glosses", "semcor", "examples", "semcor", "glosses")
STEP_PIECES = {"semcor": 3584, "glosses": 3072, "examples": 6144, "syntax": 4096}
WINDOW_BUDGETS = (0, 64, 126, 126, 160)
SYNTAX_EVERY, SYNTAX_WEIGHT = 3, 0.7
TOP_LAYER_RATE, LAYER_DECAY, GLOSS_RATE, HEAD_RATE, SCALE_RATE = 5e-5, 0.94, 1.2e-4, 5e-4, 1e-3
WARM_UP, MAX_NORM = 0.05, 2.0
UNTIMED_STEPS = 10
SELECT_FROM_STEP, NEW_TABLE_EVERY = 100, 150  # at first, scores say too little to tell the hard rivals
REPORT_EVERY = 100


def _optimizer(model: Teacher) -> Optimizer:
    from_top = enumerate(reversed(list(model.encoder.layers)))
    rates = [(layer, TOP_LAYER_RATE * LAYER_DECAY**depth) for depth, layer in from_top]
    rates += [(model.gloss_layers, GLOSS_RATE)]
    rates += [(head, HEAD_RATE) for head in (model.word_head, model.gloss_head, model.syntax)]
    groups = [{"params": list(module.parameters()), "peak": rate} for module, rate in rates]
    return Optimizer([*groups, {"params": [model.log_scale], "peak": SCALE_RATE}], WARM_UP, MAX_NORM)


def _sense_batches(
    corpus: SenseCorpus, size: int, tokenizer: TeacherTokenizer, rng: np.random.Generator
) -> Iterator[tuple[Batch, Choices]]:
    text, choices = Text(corpus.documents), Choices.of(corpus.instances)
    batches = Stream(text, tokenizer.word_pieces).forever(WINDOW_BUDGETS, size, rng)
    return ((batch, own) for batch in batches if len((own := choices.within(batch, len(text))).places))


def _syntax_losses(
    model: Teacher, treebank: Treebank, tokenizer: TeacherTokenizer, rng: np.random.Generator
) -> Iterator[Tensor]:
    gold = {part: tensor(values) for part, values in treebank.numbered(treebank.labels()).items()}
    stream = Stream(Text(treebank.documents), tokenizer.word_pieces)
    for batch in stream.forever(WINDOW_BUDGETS, STEP_PIECES["syntax"], rng):
        with half_precision():
            loss = model.syntax.loss(model(batch)[1], batch.real, {part: gold[part][batch.words] for part in gold})
        yield loss


def train_teacher(corpora: Corpora, pretrained: Path, seconds: float, checkpoint: Path) -> None:
    """Write the teacher's weights and every synset's vector to `checkpoint`."""
    torch.manual_seed(0)
    rng, tokenizer = np.random.default_rng(0), TeacherTokenizer(pretrained)
    model = Teacher(pretrained, corpora.syntax.labels()).to(DEVICE)
    bare, full = (Glosses(model, tokenizer, texts) for texts in inventory.glosses())
    feeds = {name: _sense_batches(own, STEP_PIECES[name], tokenizer, rng) for name, own in corpora.senses.items()}
    syntax_losses, optimizer = _syntax_losses(model, corpora.syntax, tokenizer, rng), _optimizer(model)
    compile_layers(model.gloss_layers)

    recent, losses, steps = None, {}, 0
    for step, progress in timed_steps(seconds, UNTIMED_STEPS):
        if step >= SELECT_FROM_STEP and (step - SELECT_FROM_STEP) % NEW_TABLE_EVERY == 0:
            recent = full.table().half()
        model.train()
        name = TURNS[step % len(TURNS)]
        glosses = bare if name == "examples" else full  # never match an example with a gloss that quotes it
        loss = sense_loss(model, glosses, *next(feeds[name]), recent, refresh=glosses is full)
        torch.autograd.backward(loss)
        losses[name] = loss.detach()
        if step % SYNTAX_EVERY == 0:
            loss = next(syntax_losses)
            torch.autograd.backward(SYNTAX_WEIGHT * loss)
            losses["syntax"] = loss.detach()
        optimizer.step(progress)
        if (steps := step + 1) % REPORT_EVERY == 0:
            report(f"teacher, step {steps}, {progress:.0%}", losses)

    table = full.table()
    torch.save({"model": model.state_dict(), "table": table}, checkpoint)
    report(f"teacher after {steps} steps", development_scores(model.predict, tokenizer.word_pieces, table, corpora))


def load_teacher(pretrained: Path, labels: Labels, checkpoint: Path) -> tuple[Teacher, Tensor]:
    """A trained teacher, and its vector for every synset."""
    model, saved = Teacher(pretrained, labels), torch.load(checkpoint, map_location="cpu")
    model.load_state_dict(saved["model"])
    return model.to(DEVICE).eval(), saved["table"].to(DEVICE)
