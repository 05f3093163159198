"""Run a model over a whole text."""

from collections.abc import Callable

import numpy as np
import torch

from training.batches import Batch, Stream, Windows
from training.device import DEVICE
from training.heads import SENSE_WIDTH, SYNTAX, Annotation

Predict = Callable[[Batch], Annotation]


@torch.no_grad()
def annotate(predict: Predict, stream: Stream, windows: Windows, batch_pieces: int) -> Annotation:
    """Every word's sense vector and syntax, in 16 bits each. They are 0 in a window that is too long to read."""
    size = len(stream.text)
    found = {part: torch.zeros(size, dtype=torch.int16, device=DEVICE) for part in SYNTAX}
    found["vector"] = torch.zeros(size, SENSE_WIDTH, dtype=torch.float16, device=DEVICE)
    for batch in stream.epoch(windows, batch_pieces, np.random.default_rng(0)):
        words = batch.words[batch.real]
        for part, values in predict(batch).items():
            found[part][words] = values[batch.real].to(found[part].dtype)
    return found
