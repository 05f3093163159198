"""From a text's pieces to windows of sentences, and from windows to padded batches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from polyseme.analysis.pieces import shape_of
from training.device import arange, tensor
from training.pieces import Pieces
from training.text import Text

Windows = NDArray[np.int64]  # a row each: its first word, and the word after its last

MAX_WINDOW_PIECES = 500  # the encoders know 512 positions
LENGTH_JITTER = 6  # so that the same windows do not meet in every epoch


def padded(length: int) -> int:
    """A GPU's half-precision kernels are fastest on multiples of 8."""
    return -(-length // 8) * 8


def ragged(starts: Tensor, counts: Tensor) -> tuple[Tensor, Tensor]:
    """For the ranges [start, start + count) laid end to end: each element's range, and its own index."""
    owner = torch.repeat_interleave(counts)
    return owner, starts[owner] + arange(len(owner)) - (counts.cumsum(0) - counts)[owner]


@dataclass
class Batch:
    # By [window, piece]
    pieces: Tensor
    mask: Tensor  # false for padding
    shapes: Tensor
    # By [window, slot]. Slot 0 is the root, and slot i + 1 is the window's word i.
    first: Tensor  # the place of the word's first piece
    last: Tensor
    words: Tensor  # its place in the text
    real: Tensor  # false for the root and for padding


class Stream:
    """A text in one model's pieces, held on the device."""

    def __init__(self, text: Text, cut: Callable[[list[str]], Pieces]) -> None:
        by_type, self._start, self._end = cut(text.types)
        words, counts = tensor(text.words), tensor(list(map(len, by_type)))
        owner, index = ragged((counts.cumsum(0) - counts)[words], counts[words])
        self.text = text
        self._pieces = tensor([piece for own in by_type for piece in own])[index]
        self._shapes = tensor(list(map(shape_of, text.types)), torch.int8)[words][owner]
        self._offsets = torch.cat([counts.new_zeros(1), counts[words].cumsum(0)])  # of each word's first piece
        self._host_offsets = self._offsets.cpu().numpy()  # to plan batches without waiting for the device

    def windows(self, budgets: Sequence[int], rng: np.random.Generator) -> Windows:
        """Runs of whole sentences of one document, each within a number of pieces drawn from `budgets`.

        A window holds at least one sentence, so a budget of 0 gives a sentence by itself.
        """
        sizes = np.diff(self._host_offsets[self.text.bounds]).tolist()
        drawn = iter(rng.choice(budgets, len(sizes)).tolist())
        cuts, room = [], 0
        for sentence, (size, opens_document) in enumerate(zip(sizes, self.text.opens_document, strict=True)):
            if opens_document or size > room:
                cuts.append(sentence)
                room = next(drawn)
            room -= size
        bounds = self.text.bounds[[*cuts, len(sizes)]]
        return np.stack([bounds[:-1], bounds[1:]], 1)

    def _lengths(self, windows: Windows) -> NDArray[np.int64]:
        return self._host_offsets[windows[:, 1]] - self._host_offsets[windows[:, 0]] + 2

    def fitting(self, windows: Windows) -> Windows:
        """The windows that the encoder can read."""
        return windows[self._lengths(windows) <= MAX_WINDOW_PIECES]

    def epoch(self, windows: Windows, size: int, rng: np.random.Generator) -> Iterator[Batch]:
        """Every fitting window once, in batches of about `size` pieces and like lengths, in random order."""
        windows = self.fitting(windows)
        lengths = self._lengths(windows)
        order = np.argsort(lengths + LENGTH_JITTER * rng.random(len(lengths)))
        groups = np.split(windows[order], np.flatnonzero(np.diff(np.cumsum(lengths[order]) // size)) + 1)
        return (self.batch(groups[number]) for number in rng.permutation(len(groups)))

    def forever(self, budgets: Sequence[int], size: int, rng: np.random.Generator) -> Iterator[Batch]:
        """Epoch after epoch, each with new windows."""
        while True:
            yield from self.epoch(self.windows(budgets, rng), size, rng)

    def batch(self, windows: Windows) -> Batch:
        places = arange(padded(int(self._lengths(windows).max())))
        slots = arange(padded(int(np.diff(windows).max()) + 1))
        begin, end = tensor(windows).T[:, :, None]
        origin, length = self._offsets[begin] - 1, self._offsets[end] - self._offsets[begin]
        index, inside = (origin + places).clamp(0, len(self._pieces) - 1), (places > 0) & (places <= length)
        real = (slots > 0) & (begin + slots <= end)
        words = (begin + slots - 1) * real
        return Batch(
            pieces=torch.where(inside, self._pieces[index], torch.where(places == 0, self._start, self._end)),
            mask=places <= length + 1,
            shapes=self._shapes[index].long() * inside,
            first=(self._offsets[words] - origin) * real,
            last=(self._offsets[words + 1] - 1 - origin) * real,
            words=words,
            real=real,
        )
