"""How far a slim student is from the whole one."""

from typing import NamedTuple

import torch
from torch import Tensor

from training.batches import Batch
from training.device import arange
from training.heads import IMPOSSIBLE, UPOS_WEIGHT, XPOS_WEIGHT
from training.slimming.routed import RoutedStudent
from training.student.loss import LOSS_WEIGHTS, distance, divergence
from training.student.words import Words, sometimes_caseless

SYNTAX_EMPHASIS = 6  # over the teacher's loss; with less, the tree pays for nearly all the cuts


class Beliefs(NamedTuple):
    """What a student thinks of a batch. The syntax is flat log-probabilities, each with a weight."""

    vectors: Tensor
    syntax: Tensor
    syntax_weights: Tensor
    upos: Tensor
    heads: Tensor


def _beliefs(model: RoutedStudent, batch: Batch, heads: Tensor | None = None) -> Beliefs:
    """Relations are those to `heads`, by default the model's own."""
    (vectors, words), real = model(batch), batch.real
    upos, xpos, arcs, as_dependent, as_head = model.syntax(words, real)
    slots = arange(words.shape[1])
    arcs = arcs.masked_fill(slots[None] == slots[:, None], IMPOSSIBLE)
    heads = arcs.argmax(-1) if heads is None else heads
    relations = model.syntax.relations(as_dependent, as_head, heads)
    parts = ((upos, UPOS_WEIGHT), (xpos, XPOS_WEIGHT), (arcs, 1), (relations, 1))
    shares = [(scores[real].log_softmax(-1).flatten(), weight) for scores, weight in parts]
    weights = torch.cat([torch.full_like(own, weight) for own, weight in shares]) * SYNTAX_EMPHASIS / real.sum()
    syntax = torch.cat([own for own, _ in shares])
    return Beliefs(vectors.flatten(0, 1), syntax, weights, upos.argmax(-1), heads)


def imitation_losses(model: RoutedStudent, whole: RoutedStudent, words: Words, batch: Batch) -> dict[str, Tensor]:
    """The same parts as in learning from the teacher."""
    batch = sometimes_caseless(batch)
    with torch.no_grad():
        wanted = _beliefs(whole, batch)
    found, asked = _beliefs(model, batch, wanted.heads), words.questions(batch, wanted.upos)
    return {
        "divergence": divergence(asked.log_shares(wanted.vectors), asked.log_shares(found.vectors), asked.weights),
        "distance": distance(wanted.vectors, found.vectors, asked.vector_weights),
        "syntax": divergence(wanted.syntax, found.syntax, wanted.syntax_weights),
    }


def probe(model: RoutedStudent, words: Words, batch: Batch) -> Tensor:
    """A random sum whose gradients have the curvature of those losses as their covariance."""
    own = _beliefs(model, sometimes_caseless(batch))
    asked = words.questions(batch, own.upos)
    senses = asked.log_shares(own.vectors)
    parts = {
        "divergence": (senses, asked.weights * senses.exp()),
        "distance": (own.vectors, asked.vector_weights[:, None]),
        "syntax": (own.syntax, own.syntax_weights * own.syntax.exp()),
    }
    sums = [
        (values * torch.randn_like(values) * (LOSS_WEIGHTS[name] * curvature.detach()).sqrt()).sum()
        for name, (values, curvature) in parts.items()
    ]
    return torch.stack(sums).sum()
