"""How far the student is from what the teacher says of each word."""

from dataclasses import replace

import torch
from torch import Tensor

from polyseme.analysis.pieces import DIGIT, LOWER
from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from training.batches import Batch, ragged
from training.device import DEVICE, half_precision, tensor
from training.heads import SYNTAX, Annotation
from training.inventory import word_rows
from training.student.model import Student
from training.text import Text
from training.treebank import Labels

LOSS_WEIGHTS = {"divergence": 2.5, "distance": 3.0, "syntax": 0.15}
TEMPERATURE = 1.5
CONTENT_TAGS, FUNCTION_WORD_WEIGHT = ("NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV"), 0.4
COMMON_SHARE, DAMPING = 2e-4, 0.3  # a word that is more of the text than this, like "is" or "said", weighs less
CASELESS_SHARE = 0.05  # of the windows, so that the student can read text in lower case


def _sometimes_caseless(batch: Batch) -> Batch:
    keeps_case = torch.rand(len(batch.shapes), 1, device=DEVICE) > CASELESS_SHARE
    return replace(batch, shapes=torch.where(keeps_case | (batch.shapes == DIGIT), batch.shapes, LOWER))


class Targets:
    """What the teacher says of every word of a text, and the synsets that each word could have."""

    def __init__(self, text: Text, said: Annotation, table: Tensor, scale: float, labels: Labels) -> None:
        self._said, self._table, self._scale = said, table.half(), scale / TEMPERATURE
        self._is_content = tensor([tag in CONTENT_TAGS for tag in labels["upos"]])
        self._types = tensor(text.words)
        # By word type
        rows = [dict.fromkeys(row for pos in PARTS_OF_SPEECH for row in word_rows(word, pos)) for word in text.types]
        self._rows, self._counts = tensor([row for own in rows for row in own]), tensor(list(map(len, rows)))
        self._starts = self._counts.cumsum(0) - self._counts
        self._weights = (COMMON_SHARE * len(text) / self._types.bincount()).pow(DAMPING).clamp(max=1)

    def losses(self, model: Student, batch: Batch) -> dict[str, Tensor]:
        """The parts of the loss: the choice among a word's senses, the direction of its vector, and its syntax."""
        gold = {part: self._said[part][batch.words].long() for part in SYNTAX}
        with half_precision():
            words = model(_sometimes_caseless(batch))
            vectors, syntax = model.sense(words).flatten(0, 1), model.syntax.loss(words, batch.real, gold)
        places, real = batch.words.flatten(), batch.real.flatten()
        wanted, types = self._said["vector"][places].float(), self._types[places]
        is_content = self._is_content[gold["upos"]].flatten() & real
        weights = self._weights[types] * real * torch.where(is_content, 1, FUNCTION_WORD_WEIGHT)
        counts = self._counts[types] * (is_content & (self._counts[types] > 1))
        return {
            "divergence": self._divergence(vectors, wanted, self._starts[types], counts, weights),
            "distance": (weights * (1 - (vectors * wanted).sum(-1))).sum() / weights.sum(),
            "syntax": syntax,
        }

    def _divergence(self, vectors: Tensor, wanted: Tensor, starts: Tensor, counts: Tensor, weights: Tensor) -> Tensor:
        """Kullback-Leibler, over the senses of each word that has any `counts`."""
        word, index = ragged(starts, counts)
        senses = self._table[self._rows[index]]

        def log_shares(own: Tensor) -> Tensor:
            scores = self._scale * (own.index_select(0, word) * senses).sum(-1)
            totals = torch.zeros_like(weights).index_add(0, word, scores.exp())
            return scores - totals.clamp(min=1e-30).log()[word]

        target = log_shares(wanted)
        total = (weights[word] * target.exp() * (target - log_shares(vectors))).sum()
        return total / (weights * (counts > 0)).sum().clamp(min=1e-6)


def total_loss(losses: dict[str, Tensor]) -> Tensor:
    return torch.stack([weight * losses[name] for name, weight in LOSS_WEIGHTS.items()]).sum()
