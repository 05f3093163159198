"""How far the student is from what the teacher says of each word."""

import torch
from torch import Tensor

from training.batches import Batch
from training.device import half_precision
from training.heads import SYNTAX, Annotation
from training.student.model import Student
from training.student.words import Words, sometimes_caseless

LOSS_WEIGHTS = {"divergence": 2.5, "distance": 3.0, "syntax": 0.15}


def divergence(wanted: Tensor, found: Tensor, weights: Tensor) -> Tensor:
    """Kullback-Leibler, between log-probabilities."""
    return (weights * wanted.exp() * (wanted - found)).sum()


def distance(wanted: Tensor, found: Tensor, weights: Tensor) -> Tensor:
    """One less the cosine, between unit vectors."""
    return (weights * (1 - (wanted * found).sum(-1))).sum()


class Targets:
    """What the teacher says of every word of a text."""

    def __init__(self, words: Words, said: Annotation) -> None:
        self._words, self._said = words, said

    def losses(self, model: Student, batch: Batch) -> dict[str, Tensor]:
        """The parts of the loss: the choice among a word's senses, the direction of its vector, and its syntax."""
        gold = {part: self._said[part][batch.words].long() for part in SYNTAX}
        with half_precision():
            words = model(sometimes_caseless(batch))
            vectors, syntax = model.sense(words).flatten(0, 1), model.syntax.loss(words, batch.real, gold)
        wanted, asked = self._said["vector"][batch.words.flatten()].float(), self._words.questions(batch, gold["upos"])
        return {
            "divergence": divergence(asked.log_shares(wanted), asked.log_shares(vectors), asked.weights),
            "distance": distance(wanted, vectors, asked.vector_weights),
            "syntax": syntax,
        }


def total_loss(losses: dict[str, Tensor]) -> Tensor:
    return torch.stack([weight * losses[name] for name, weight in LOSS_WEIGHTS.items()]).sum()
