"""A corpus's instances as padded tensors."""

from dataclasses import dataclass
from itertools import chain

import torch
from torch import Tensor

from training.batches import Batch
from training.device import DEVICE, arange, tensor
from training.instances import Instance

NONE = -1


def _padded_rows(rows: list[list[int]]) -> Tensor:
    counts = tensor(list(map(len, rows)))
    filled = arange(int(counts.max())) < counts[:, None]
    table = torch.full(filled.shape, NONE, device=DEVICE)
    table[filled] = tensor(list(chain.from_iterable(rows)))
    return table


@dataclass
class Choices:
    """A row an instance, filled up with `NONE`."""

    places: Tensor
    candidates: Tensor
    gold: Tensor  # whether each candidate is right
    weights: Tensor

    @classmethod
    def of(cls, instances: list[Instance]) -> "Choices":
        places, candidates, gold_rows, weights = map(list, zip(*instances, strict=True))
        rows = _padded_rows(candidates)
        gold = (rows[..., None] == _padded_rows(gold_rows)[:, None]).any(-1) & (rows != NONE)
        return cls(_padded_rows(places), rows, gold, tensor(weights, torch.float32))

    def within(self, batch: Batch, text_size: int) -> "Choices":
        """The instances of a batch, with their places counted in its flattened slots."""
        slot = torch.full((text_size + 1,), NONE, device=DEVICE)  # the last one is where NONE leads
        slot[batch.words[batch.real]] = batch.real.flatten().nonzero()[:, 0]
        own = (slot[self.places[:, 0]] != NONE).nonzero()[:, 0]
        return Choices(slot[self.places[own]], self.candidates[own], self.gold[own], self.weights[own])

    def pool(self, vectors: Tensor) -> Tensor:
        """Each instance's unit vector, from those of its words."""
        total = (vectors[self.places].float() * (self.places != NONE)[..., None]).sum(1)
        return torch.nn.functional.normalize(total, dim=-1)
