"""Optimal Brain Surgeon (Hassibi and Stork 1993): remove a block's channels, and let the rest take over their work."""

import torch
from torch import Tensor, nn

from training.device import DEVICE, arange
from training.slimming.blocks import Block

RIDGE = 1e-3


def set_weights(layer: nn.Linear, weight: Tensor, bias: Tensor) -> nn.Linear:
    layer.out_features, layer.in_features = weight.shape
    layer.weight, layer.bias = (nn.Parameter(values.float().contiguous()) for values in (weight, bias))
    return layer


def affine(layer: nn.Linear) -> Tensor:
    """A row an input, and a last row for the bias."""
    return torch.cat([layer.weight.T, layer.bias[None]]).double()


def _regularised(block: Block) -> Tensor:
    signal = block.middle.signal.double()
    return signal + RIDGE * signal.diagonal().mean().clamp(min=RIDGE) * torch.eye(len(signal), device=DEVICE)


def cheap_groups(block: Block, most_harm: float) -> tuple[list[int], list[float]]:
    """The groups to remove, each time the one that harms least, while it harms less than `most_harm`; and the harms."""
    inverse, weight = torch.linalg.inv(_regularised(block)).contiguous(), affine(block.after)
    weighed = weight @ block.middle.gradients.double()
    channels = arange(block.after.in_features).view(-1, block.group)
    kept, removed, harms = list(range(block.groups)), [], []
    while len(kept) > 1:
        own = channels[kept]
        left, right = (matrix[:-1].unflatten(0, channels.shape) for matrix in (weight, weighed))
        unexplained = torch.linalg.inv(inverse[own[:, :, None], own[:, None]])
        harm, place = ((left @ right.mT)[kept] * unexplained).sum((1, 2)).min(0)
        if harm >= most_harm:
            break
        takeover = (unexplained[place] @ inverse[own[place]]).T
        for matrix in (weight, weighed, inverse):
            matrix.addmm_(takeover, matrix[own[place]], alpha=-1)
        removed.append(kept.pop(place))
        harms.append(float(harm))
    return removed, harms


def remove(block: Block, groups: list[int]) -> None:
    """Narrow both layers. The second is refitted by least squares."""
    if not groups:
        return
    before, after, signal = block.before, block.after, _regularised(block)
    kept = arange(after.in_features).view(-1, block.group)[sorted({*range(block.groups)} - {*groups})].flatten()
    inputs = [*kept.tolist(), after.in_features]
    refitted = torch.linalg.solve(signal[inputs][:, inputs], signal[inputs] @ affine(after))
    # An attention head has rows in each of query, key and value.
    rows = arange(before.out_features).view(-1, after.in_features)[:, kept].flatten()
    set_weights(before, before.weight[rows], before.bias[rows])
    set_weights(after, refitted[:-1].T, refitted[-1])
