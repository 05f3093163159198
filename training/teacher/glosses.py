"""From a synset's gloss to its vector."""

import torch
from torch import Tensor

from training.batches import padded
from training.device import DEVICE, arange, half_precision, tensor
from training.pieces import TeacherTokenizer
from training.teacher.model import Teacher

GLOSS_PIECES = 72
FIXED_BATCH = 2048  # glosses
STEP_PARTS, TABLE_PARTS = 4, 60  # glosses are sorted by length and encoded in parts, to save padding


class Glosses:
    """Holds every gloss's state after the pretrained lower layers, computed once: only the layers above learn."""

    @torch.no_grad()
    def __init__(self, model: Teacher, tokenizer: TeacherTokenizer, texts: list[str]) -> None:
        by_gloss = tokenizer.text_pieces(texts, GLOSS_PIECES)
        pieces = tensor([piece for own in by_gloss for piece in own])
        self._model, self._lengths = model, tensor(list(map(len, by_gloss)))
        self._starts = self._lengths.cumsum(0) - self._lengths
        self._states = torch.zeros(len(pieces), model.encoder.width, dtype=torch.bfloat16, device=DEVICE)
        model.eval()
        for rows in torch.split(self._lengths.argsort(), FIXED_BATCH):
            index, mask = self._places(rows, int(self._lengths[rows].max()))
            with half_precision():
                state = model.encoder(pieces[index], mask, depth=model.fixed_gloss_depth)[-1]
            self._states[index[mask]] = state[mask].bfloat16()

    def _places(self, rows: Tensor, longest: int) -> tuple[Tensor, Tensor]:
        """Where each piece of some glosses is held, and which are not padding."""
        places = arange(padded(longest))
        mask = places < self._lengths[rows, None]
        return (self._starts[rows, None] + places) * mask, mask

    def _encode_part(self, rows: Tensor, longest: int) -> Tensor:
        index, mask = self._places(rows, longest)
        x = self._states[index].float()
        with half_precision():
            for layer in self._model.gloss_layers:
                x = layer(x, mask)
            mean = (x * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
            return self._model.gloss_head(torch.cat([mean, x[:, 1]], -1))  # piece 1 begins the synset's first word

    def encode(self, rows: Tensor, parts: int = STEP_PARTS) -> Tensor:
        lengths, order = self._lengths[rows].sort()
        chunks = zip(rows[order].chunk(parts), lengths.cpu().chunk(parts), strict=True)
        return torch.cat([self._encode_part(own, int(sizes[-1])) for own, sizes in chunks])[order.argsort()]

    @torch.no_grad()
    def table(self) -> Tensor:
        """Every synset's vector. Leaves the model without dropout."""
        self._model.eval()
        with torch.compiler.set_stance("force_eager"):
            return self.encode(arange(len(self._lengths)), TABLE_PARTS)
