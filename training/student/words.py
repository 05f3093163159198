"""The words of a text as the student's losses see them: how much each counts, and the synsets it could have."""

from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor

from polyseme.analysis.pieces import DIGIT, LOWER
from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from training.batches import Batch, ragged
from training.device import DEVICE, tensor
from training.inventory import word_rows
from training.text import Text
from training.treebank import Labels

TEMPERATURE = 1.5
CONTENT_TAGS, FUNCTION_WORD_WEIGHT = ("NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV"), 0.4
COMMON_SHARE, DAMPING = 2e-4, 0.3  # a word that is more of the text than this, like "is" or "said", weighs less
CASELESS_SHARE = 0.05  # of the windows, so that the student can read text in lower case


def sometimes_caseless(batch: Batch) -> Batch:
    keeps_case = torch.rand(len(batch.shapes), 1, device=DEVICE) > CASELESS_SHARE
    return replace(batch, shapes=torch.where(keeps_case | (batch.shapes == DIGIT), batch.shapes, LOWER))


class Questions(NamedTuple):
    """What a batch asks about senses. Weights add up to 1 over words."""

    vector_weights: Tensor  # by word
    # By candidate of each ambiguous content word
    word: Tensor
    senses: Tensor  # scaled, so that a product with the word's vector is a logit
    weights: Tensor  # its word's

    def log_shares(self, vectors: Tensor) -> Tensor:
        """Each candidate's log-probability among those of its word."""
        scores = (vectors.index_select(0, self.word) * self.senses).sum(-1)
        totals = torch.zeros_like(self.vector_weights).index_add(0, self.word, scores.exp())
        return scores - totals.clamp(min=1e-30).log()[self.word]


class Words:
    def __init__(self, text: Text, table: Tensor, scale: float, labels: Labels) -> None:
        self._table, self._scale = table.half(), scale / TEMPERATURE
        self._is_content = tensor([tag in CONTENT_TAGS for tag in labels["upos"]])
        self._types = tensor(text.words)
        # By word type
        rows = [dict.fromkeys(row for pos in PARTS_OF_SPEECH for row in word_rows(word, pos)) for word in text.types]
        self._rows, self._counts = tensor([row for own in rows for row in own]), tensor(list(map(len, rows)))
        self._starts = self._counts.cumsum(0) - self._counts
        self._weights = (COMMON_SHARE * len(text) / self._types.bincount()).pow(DAMPING).clamp(max=1)

    def questions(self, batch: Batch, upos: Tensor) -> Questions:
        real, types = batch.real.flatten(), self._types[batch.words.flatten()]
        is_content = self._is_content[upos].flatten() & real
        weights = self._weights[types] * real * torch.where(is_content, 1, FUNCTION_WORD_WEIGHT)
        counts = self._counts[types] * (is_content & (self._counts[types] > 1))
        word, index = ragged(self._starts[types], counts)
        senses = self._scale * self._table[self._rows[index]].float()
        asked = (weights * (counts > 0)).sum().clamp(min=1e-6)
        return Questions(weights / weights.sum(), word, senses, weights[word] / asked)
