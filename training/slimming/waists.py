"""Pass a signal through fewer channels, so that a linear layer beside it becomes two thin ones."""

import torch
from torch import Tensor, nn

from training.slimming.blocks import Moments
from training.slimming.surgery import set_weights


class Waist:
    """The directions of a signal, ranked by how much they vary and how much the loss depends on them."""

    def __init__(self, moments: Moments) -> None:
        signal = moments.signal.double()
        self._mean = signal[-1, :-1]
        variances, axes = torch.linalg.eigh(signal[:-1, :-1] - self._mean.outer(self._mean))
        spreads = variances.clamp(min=1e-8).sqrt()
        whitened = (axes * spreads).T @ moments.gradients.double() @ (axes * spreads)
        harms, directions = torch.linalg.eigh(whitened)
        self._into, self._out_of = (axes / spreads) @ directions, (axes * spreads) @ directions
        self.harms: list[float] = harms.cumsum(0).flip(0).tolist()  # by the number of channels kept

    def _halves(self, channels: int) -> tuple[Tensor, Tensor]:
        """The weights in and out. A random basis makes the channels alike in size, which suits int8."""
        into, out_of = self._into[:, -channels:], self._out_of[:, -channels:]
        basis = torch.linalg.qr(out_of @ torch.randn_like(out_of[:channels])).Q
        return basis.T @ out_of @ into.T, basis

    def before(self, layer: nn.Linear, channels: int) -> nn.Sequential:
        (into, out_of), weight = self._halves(channels), layer.weight.double()
        return _chain((into, -into @ self._mean), (weight @ out_of, layer.bias + weight @ self._mean))

    def after(self, layer: nn.Linear, channels: int) -> nn.Sequential:
        into, out_of = self._halves(channels)
        return _chain((into @ layer.weight.double(), into @ (layer.bias - self._mean)), (out_of, self._mean))


def _chain(*layers: tuple[Tensor, Tensor]) -> nn.Sequential:
    return nn.Sequential(*(set_weights(nn.Linear(1, 1), weight, bias) for weight, bias in layers))
