"""The teacher's loss on senses. Glosses are most of a step's work, so only the gold and the hardest are encoded."""

from typing import NamedTuple

import torch
from torch import Tensor

from training.batches import Batch
from training.choices import NONE, Choices
from training.device import arange, half_precision
from training.heads import IMPOSSIBLE
from training.teacher.glosses import Glosses
from training.teacher.model import Teacher

KEPT_SHARE = 0.4  # of the glosses that are some instance's candidate
SELECTION_TEMPERATURE = 2.0
BATCH_WEIGHT = 0.2  # of the choice among all of a step's glosses, beside that among the instance's own
_TINY = 1e-20


class Candidates(NamedTuple):
    """The distinct synsets of a step, and where each instance's candidates are among them."""

    rows: Tensor
    columns: Tensor  # [instance, candidate]: a place in `rows`
    present: Tensor  # [instance, candidate]: false for padding and for synsets that were left out

    @classmethod
    def of(cls, choices: Choices) -> "Candidates":
        rows, columns = torch.unique(choices.candidates.clamp(min=0), return_inverse=True)
        return cls(rows, columns, choices.candidates != NONE)

    def own(self, scores: Tensor) -> Tensor:
        """From scores for all of `rows`, those for each instance's candidates."""
        return scores.gather(1, self.columns).masked_fill(~self.present, IMPOSSIBLE)

    def only(self, kept: Tensor) -> "Candidates":
        moved = torch.full_like(self.rows, NONE)
        moved[kept] = arange(len(kept))
        columns = moved[self.columns]
        return Candidates(self.rows[kept], columns.clamp(min=0), self.present & (columns != NONE))


@torch.no_grad()
def hardest(candidates: Candidates, scores: Tensor, choices: Choices) -> Candidates:
    """The gold synsets, and rivals drawn by their softened probability summed over the instances."""
    shares = candidates.own(scores / SELECTION_TEMPERATURE).softmax(1) * choices.weights[:, None]
    mass = scores.new_zeros(scores.shape[1]).index_add(0, candidates.columns.flatten(), shares.flatten())
    gumbel = -torch.empty_like(mass).exponential_().clamp(min=_TINY).log()
    gold = torch.unique(candidates.columns[choices.gold])
    keys = (mass.clamp(min=_TINY).log() + gumbel).index_fill(0, gold, torch.inf)
    count = min(len(keys), max(round(KEPT_SHARE * len(keys)), 2 * len(gold)))
    return candidates.only(keys.topk(count).indices)


def sense_loss(
    model: Teacher, glosses: Glosses, batch: Batch, choices: Choices, recent: Tensor | None, refresh: bool
) -> Tensor:
    """`recent`, a stale table of all synsets' vectors, only selects the glosses to encode; without it, all are.

    With `refresh`, the vectors that this step computes replace their rows in it.
    """
    with half_precision():
        words = model.word_head(model(batch)[0]).flatten(0, 1)
    vectors, candidates = model.scale * choices.pool(words), Candidates.of(choices)
    if recent is not None:
        candidates = hardest(candidates, vectors.detach() @ recent[candidates.rows].float().T, choices)
    senses = glosses.encode(candidates.rows)
    if recent is not None and refresh:
        recent[candidates.rows] = senses.detach().to(recent.dtype)
    scores = vectors @ senses.T
    own = candidates.own(scores)
    right = own.masked_fill(~choices.gold, IMPOSSIBLE).logsumexp(1)
    losses = (own.logsumexp(1) - right) + BATCH_WEIGHT * (scores.logsumexp(1) - right)
    return (losses * choices.weights).sum() / choices.weights.sum()
