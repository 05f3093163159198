"""Decide what to cut: whatever harms the loss less than its time is worth. Time is counted in multiplications."""

from collections.abc import Iterator
from itertools import accumulate

import torch
from torch import nn

from training.slimming.blocks import Block, Moments
from training.slimming.routed import RoutedStudent
from training.slimming.surgery import affine, cheap_groups, remove
from training.slimming.waists import Waist

CHANNEL_TIME = 128  # for a number to leave one int8 layer and enter the next
ATTENTION_OVERHEAD = 1.55  # attention's time over that of its matrices
KERNEL = 16  # the width of the int8 kernels


def _time(block: Block) -> float:
    """Of one row."""
    weights = block.before.weight.numel() + block.after.weight.numel()
    return weights * ATTENTION_OVERHEAD if block.group > 1 else weights + block.groups * CHANNEL_TIME


def _best_waist(waist: Waist, units: int, price: float) -> tuple[float, int]:
    """The least sum of harm and priced time for the layer between a signal and the units; its channels, 0 for none."""
    width = len(waist.harms)
    narrowed = [(waist.harms[k] + price * k * (width + units + CHANNEL_TIME), k) for k in range(KERNEL, width, KERNEL)]
    return min([(price * width * units, 0), *narrowed])


def _exit(block: Block) -> Moments:
    weight = affine(block.after)
    weight = torch.cat([weight, torch.zeros_like(weight[:, :1])], 1)
    weight[-1, -1] = 1
    return Moments(weight.T @ block.middle.signal.double() @ weight, block.middle.gradients)


def _cut_network(block: Block, price: float) -> tuple[nn.Module, nn.Module]:
    """Waists make units cheap, and few units make waists useless, so the three widths are chosen together."""
    entrance, exit = Waist(block.entrance), Waist(_exit(block))
    order, harms = cheap_groups(block, price * _time(block) / block.groups)

    def plans() -> Iterator[tuple[float, int, int, int]]:
        for removed, harm in list(enumerate(accumulate(harms, initial=0.0)))[::KERNEL]:
            units = block.groups - removed
            (up, inputs), (down, outputs) = _best_waist(entrance, units, price), _best_waist(exit, units, price)
            yield harm + up + down + price * units * CHANNEL_TIME, removed, inputs, outputs

    _, removed, inputs, outputs = min(plans())
    remove(block, order[:removed])
    return (
        entrance.before(block.before, inputs) if inputs else block.before,
        exit.after(block.after, outputs) if outputs else block.after,
    )


@torch.no_grad()
def cut(model: RoutedStudent, blocks: list[Block], worth: float) -> None:
    """Narrow the model's blocks. `worth` is the loss that would be paid, at that rate, for all of their time."""
    price = worth / sum(block.rows * _time(block) for block in blocks)
    rest = iter(blocks)
    for _, block in zip(model.encoder.each_layer(), rest, strict=False):
        remove(block, cheap_groups(block, price * block.rows * _time(block) / block.groups)[0])
    for feed in model.each_feed():
        for route, block in zip(range(len(feed.up)), rest, strict=False):
            feed.up[route], feed.down[route] = _cut_network(block, price * block.rows)
