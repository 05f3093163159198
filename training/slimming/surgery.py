"""Remove the heads and hidden units that cost most time for least accuracy, by Optimal Brain Surgeon.

What a removed unit passed on is handed to the remaining ones by least squares. The harm of what they cannot take
over is measured against the curvature of the loss, so that units of different layers can be compared.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.batches import Batch
from training.device import DEVICE, arange
from training.slimming.imitation import probe
from training.slimming.routed import RoutedStudent
from training.student.words import Words

# Time in the exported model over that of the matrices alone: GELU, and attention itself.
UNIT_OVERHEAD, HEAD_OVERHEAD = 1.12, 1.55
UNITS_AT_ONCE = 16  # the width of the int8 kernels
RIDGE = 1e-3


@dataclass
class Block:
    """Two linear layers, with groups of `group` channels between them that can be removed."""

    before: nn.Linear
    after: nn.Linear
    group: int
    overhead: float

    @property
    def groups(self) -> int:
        return self.after.in_features // self.group


def blocks_of(model: RoutedStudent) -> list[Block]:
    feeds = [*model.each_feed(), model.sense_feed, model.syntax_feed]
    heads = [Block(layer.qkv, layer.out, layer.head_width, HEAD_OVERHEAD) for layer in model.encoder.each_layer()]
    return heads + [Block(up, down, 1, UNIT_OVERHEAD) for feed in feeds for up, down in feed.pairs]


@dataclass
class Moments:
    """Sums of outer products at a block's second layer. Its last input is the 1 that the bias weighs."""

    inputs: Tensor
    gradients: Tensor


def measure(model: RoutedStudent, words: Words, batches: Iterable[Batch]) -> list[Moments]:
    """The moments of each block."""
    layers = [block.after for block in blocks_of(model)]
    seen: dict[nn.Module, tuple[Tensor, Tensor]] = {}
    hooks = [layer.register_forward_hook(lambda own, x, y: seen.update({own: (x[0], y)})) for layer in layers]
    sizes = ((layer.in_features + 1, layer.out_features) for layer in layers)
    sums = [Moments(*(torch.zeros(size, size, device=DEVICE) for size in own)) for own in sizes]
    for batch in batches:
        gradients = torch.autograd.grad(probe(model, words, batch), [seen[layer][1] for layer in layers])
        for layer, gradient, moments in zip(layers, gradients, sums, strict=True):
            is_used = gradient.any(-1)  # not padding
            inputs = F.pad(seen[layer][0].detach()[is_used], (0, 1), value=1)
            moments.inputs.addmm_(inputs.T, inputs)
            moments.gradients.addmm_(gradient[is_used].T, gradient[is_used])
    for hook in hooks:
        hook.remove()
    return sums


class _Patient:
    """A block during surgery."""

    def __init__(self, block: Block, moments: Moments) -> None:
        self._block, before, after = block, block.before, block.after
        rows = max(float(moments.inputs[-1, -1]), 1)
        self.time = rows * block.overhead * (before.weight.numel() + after.weight.numel())
        self.group_time = self.time / block.groups
        inputs = moments.inputs.double() / rows
        ridge = RIDGE * inputs.diagonal().mean().clamp(min=RIDGE) * torch.eye(len(inputs), device=DEVICE)
        self._inverse = torch.linalg.inv(inputs + ridge).contiguous()
        self._weight = torch.cat([after.weight.T, after.bias[None]]).double()  # a row an input
        self._weighed = self._weight @ moments.gradients.double()
        self._channels = arange(after.in_features).view(-1, block.group)
        self._is_kept = torch.ones(block.groups, dtype=torch.bool, device=DEVICE)
        self._rank()

    def _rank(self) -> None:
        """Find the group whose removal harms least, and its harm for the time that it saves."""
        groups = self._is_kept.nonzero()[:, 0]
        own = self._channels[groups]
        weight, weighed = (matrix[:-1].unflatten(0, self._channels.shape) for matrix in (self._weight, self._weighed))
        unexplained = torch.linalg.inv(self._inverse[own[:, :, None], own[:, None]])
        harms = ((weight @ weighed.mT)[groups] * unexplained).sum((1, 2))
        self._least = int(groups[harms.argmin()])
        is_last = own.numel() <= max(UNITS_AT_ONCE, self._block.group)
        self.price = float("inf") if is_last else float(harms.min()) / self.group_time

    def remove_least(self) -> None:
        own = self._channels[self._least]
        takeover = torch.linalg.solve(self._inverse[own[:, None], own], self._inverse[own]).T
        for matrix in (self._weight, self._weighed, self._inverse):
            matrix.addmm_(takeover, matrix[own], alpha=-1)
        self._is_kept[self._least] = False
        self._rank()

    def close(self) -> None:
        """Narrow the block's layers to what is kept."""
        while self._block.group == 1 and self._is_kept.sum() % UNITS_AT_ONCE:
            self.remove_least()
        before, after, kept = self._block.before, self._block.after, self._channels[self._is_kept].flatten()
        # An attention head has rows in each of query, key and value.
        rows = arange(before.out_features).view(-1, after.in_features)[:, kept].flatten()
        _replace_weights(before, before.weight[rows], before.bias[rows])
        _replace_weights(after, self._weight[kept].T, self._weight[-1])


def _replace_weights(layer: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    layer.out_features, layer.in_features = weight.shape
    layer.weight, layer.bias = (nn.Parameter(values.float().contiguous()) for values in (weight, bias))


@torch.no_grad()
def cut(model: RoutedStudent, moments: list[Moments], share: float) -> None:
    """Narrow the model by `share` of its time on the text that the moments were measured on."""
    patients = list(map(_Patient, blocks_of(model), moments))
    excess = share * sum(patient.time for patient in patients)
    while excess > 0:
        cheapest = min(patients, key=lambda patient: patient.price)
        cheapest.remove_least()
        excess -= cheapest.group_time
    for patient in patients:
        patient.close()
