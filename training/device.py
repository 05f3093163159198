"""Where tensors live, and all that differs between a GPU and a CPU."""

import gc
from collections.abc import Iterable
from typing import Any

import torch
import torch._dynamo
import torch.fx.experimental._config
from torch import Tensor, nn

ON_GPU = torch.cuda.is_available()
DEVICE = "cuda" if ON_GPU else "cpu"


def configure() -> None:
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for every shape, and batches differ in shape
    if ON_GPU:
        torch.set_float32_matmul_precision("high")
        torch._dynamo.config.cache_size_limit = 32  # all layers of both models share one `forward`
        torch.fx.experimental._config.use_duck_shape = False  # sizes that happen to be equal need not stay so


def tensor(values: Any, dtype: torch.dtype | None = None) -> Tensor:
    return torch.as_tensor(values, dtype=dtype, device=DEVICE)


def arange(end: int) -> Tensor:
    return torch.arange(end, device=DEVICE)


def half_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=ON_GPU)


def compile_layers(layers: Iterable[nn.Module]) -> None:
    """In place, so that the names of the weights stay."""
    if ON_GPU:
        for layer in layers:
            layer.compile(dynamic=True)


def release_memory() -> None:
    """Give back what a finished stage held. The teacher's training and the labels do not fit one GPU together."""
    torch.compiler.reset()
    gc.collect()
    torch.cuda.empty_cache()
