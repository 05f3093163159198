"""The parts of the student that can be narrowed, and what passes through them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.batches import Batch
from training.device import DEVICE
from training.slimming.imitation import probe
from training.slimming.routed import RoutedStudent
from training.student.words import Words


@dataclass
class Moments:
    """What a loss is taken to depend on: a change `e` to a signal's rows costs `e @ gradients @ e` a batch.

    `signal` is the mean of outer products, with a last channel of ones for the bias to weigh.
    """

    signal: Tensor
    gradients: Tensor


@dataclass
class Block:
    """Two linear layers, with groups of `group` channels between them: attention heads, or hidden units."""

    before: nn.Linear
    after: nn.Linear
    group: int = 1
    rows: float = 0  # a batch

    def __post_init__(self) -> None:
        outer, inner = self.before.in_features, self.after.in_features
        self.entrance = _no_moments(outer, outer)
        self.middle = _no_moments(inner, self.after.out_features)  # its gradients are those of the output

    @property
    def groups(self) -> int:
        return self.after.in_features // self.group


def _no_moments(channels: int, gradients: int) -> Moments:
    return Moments(*(torch.zeros(size, size, device=DEVICE) for size in (channels + 1, gradients)))


def _add(moments: Moments, signal: Tensor, gradient: Tensor) -> None:
    """Rows count by the length of their gradient, so that those that matter are fitted best."""
    lengths = gradient.norm(dim=1, keepdim=True)
    signal = F.pad(signal, (0, 1), value=1)
    moments.signal.addmm_((signal * lengths / lengths.mean()).T, signal)
    moments.gradients.addmm_(gradient.T, gradient)


def measured_blocks(model: RoutedStudent, words: Words, batches: Iterable[Batch]) -> list[Block]:
    """The attention of each layer, then the network of each route of each feed."""
    blocks = [Block(layer.qkv, layer.out, layer.head_width) for layer in model.encoder.each_layer()]
    for feed in model.each_feed():
        blocks += map(Block, *(cast(Iterable[nn.Linear], side) for side in (feed.up, feed.down)))
    seen: dict[nn.Module, tuple[Tensor, Tensor]] = {}
    layers = [layer for block in blocks for layer in (block.before, block.after)]
    hooks = [layer.register_forward_hook(lambda own, x, y: seen.update({own: (x[0], y)})) for layer in layers]
    steps = 0
    for batch in batches:
        total, steps = probe(model, words, batch), steps + 1
        ends = [end for block in blocks for end in (seen[block.before][0], seen[block.after][1])]
        gradients = torch.autograd.grad(total, ends)
        for block, at_entrance, at_exit in zip(blocks, gradients[::2], gradients[1::2], strict=True):
            is_used = at_exit.any(-1)  # not padding
            _add(block.entrance, seen[block.before][0].detach()[is_used], at_entrance[is_used])
            _add(block.middle, seen[block.after][0].detach()[is_used], at_exit[is_used])
            block.rows += int(is_used.sum())
    for hook in hooks:
        hook.remove()
    for block in blocks:
        for moments in (block.entrance, block.middle):
            moments.signal /= max(block.rows, 1)
            moments.gradients /= 2 * steps
        block.rows /= steps
    return blocks
