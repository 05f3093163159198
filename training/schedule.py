"""Training by the clock: a stage gets a number of seconds, and its learning rates follow the share that has passed."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from time import monotonic
from typing import Any

import torch
from torch import Tensor, nn

from training.device import ON_GPU


def timed_steps(seconds: float, untimed_steps: int = 0) -> Iterator[tuple[int, float]]:
    """Each step's number and the share of the time that has passed. The untimed steps are for compiling."""
    yield from ((step, 0) for step in range(untimed_steps))
    began = monotonic()
    for step in count(untimed_steps):
        if (progress := (monotonic() - began) / seconds) >= 1:
            return
        yield step, progress


class Optimizer:
    """AdamW with clipping. Each group's rate rises to its `peak` over the warm-up, then falls to zero."""

    def __init__(self, groups: Iterable[dict[str, Any]], warm_up: float, max_norm: float) -> None:
        self._adam = torch.optim.AdamW(list(groups), betas=(0.9, 0.98), eps=1e-6, fused=ON_GPU)
        self._parameters = [parameter for group in self._adam.param_groups for parameter in group["params"]]
        self._warm_up, self._max_norm = warm_up, max_norm

    def step(self, progress: float) -> None:
        """Apply the gradients, unless they have overflowed, and clear them."""
        for group in self._adam.param_groups:
            group["lr"] = group["peak"] * min(progress / self._warm_up, (1 - progress) / (1 - self._warm_up))
        if nn.utils.clip_grad_norm_(self._parameters, self._max_norm).isfinite():
            self._adam.step()
        self._adam.zero_grad()


def report(title: str, figures: Mapping[str, Tensor | float]) -> None:
    values = (f"{name} {round(float(value), 3):.10g}" for name, value in figures.items())
    print(f"{title}: {', '.join(values)}", flush=True)
